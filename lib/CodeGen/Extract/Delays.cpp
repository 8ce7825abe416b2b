// A value that passes through a slot arrives some cycles late. That is free if
// its reader must wait for another input anyway, and dear if the block's
// longest chain of instructions runs through it. So each read's slack is worked
// out, for a processor that starts an instruction once its inputs are there.
#include "Extract/Delays.h"

#include "llvm/CodeGen/TargetSchedule.h"

#include <cmath>

using namespace dlhybrid;
using namespace llvm;

namespace {

/// The slack that a reload needs. It takes about five cycles after its store,
/// but the waits along one chain add up. This was best by the clock.
constexpr int SafeSlack = 12;

/// One instruction waits for the result of another.
struct Dependence {
  unsigned Writer, Reader;
  int Cycles;
  Register Reg;
};

/// A straight run of instructions, which are numbered in order.
class Chains {
public:
  explicit Chains(const TargetSchedModel &Model) : Model(Model) {}

  void append(const MachineInstr &MI);
  /// Call it after the last instruction.
  void findTails();

  int slackOf(const Dependence &Each) const {
    return Longest - Steps[Each.Writer].Start - Each.Cycles -
           Steps[Each.Reader].Tail;
  }

  /// In the order of their readers.
  std::vector<Dependence> Dependences;
  int Longest = 0;

private:
  struct Step {
    /// The cycles before it can start, and from then to the end.
    int Start = 0, Tail = 0;
  };

  const TargetSchedModel &Model;
  std::vector<Step> Steps;
  SmallDenseMap<Register, std::pair<unsigned, const MachineOperand *>, 64>
      LastWrite;
};

void Chains::append(const MachineInstr &MI) {
  // A callee takes longer than any reload.
  if (MI.isCall())
    LastWrite.clear();
  Step Added;
  unsigned Own = Steps.size();
  for (const MachineOperand &Use : MI.operands()) {
    auto Found = Use.isReg() && Use.readsReg() ? LastWrite.find(Use.getReg())
                                               : LastWrite.end();
    if (Found == LastWrite.end())
      continue;
    auto [Writer, Def] = Found->second;
    int Cycles =
        Def->getParent()->isTransient()
            ? 0
            : Model.computeOperandLatency(Def->getParent(), Def->getOperandNo(),
                                          &MI, Use.getOperandNo());
    Dependences.push_back({Writer, Own, Cycles, Use.getReg()});
    Added.Start = std::max(Added.Start, Steps[Writer].Start + Cycles);
  }
  for (const MachineOperand &Def : MI.all_defs())
    LastWrite[Def.getReg()] = {Own, &Def};
  Steps.push_back(Added);
  Longest = std::max(Longest, Added.Start);
}

void Chains::findTails() {
  for (const Dependence &Each : reverse(Dependences))
    Steps[Each.Writer].Tail = std::max(Steps[Each.Writer].Tail,
                                       Each.Cycles + Steps[Each.Reader].Tail);
}

void setDelay(Extraction &Source, ValueId Value, Position Writer,
              Position Reader, uint8_t Delay) {
  constexpr uint8_t Urgent = 3;
  std::vector<Operand> &Operands = Source.Task.Operands;
  if (OperandId Read = Source.findOperand(Value, Reader, /*Writes=*/false);
      Read != NoId)
    Operands[Read].Delay = Delay;
  // No single mutation could get such a chain out of memory again.
  if (OperandId Write = Source.findOperand(Value, Writer, /*Writes=*/true);
      Delay >= Urgent && Write != NoId &&
      Operands[Write].Fold == Folding::Memory)
    Operands[Write].Fold = Folding::None;
}

void addDelaysOf(BlockId Id, const TargetSchedModel &Model,
                 Extraction &Source) {
  const Block &Home = Source.Task.Blocks[Id];
  // A loop of one block is judged by the second of three turns.
  unsigned Turns = is_contained(Home.Successors, Id) ? 3 : 1;
  unsigned Count = Home.Exit - Home.Entry - 1;
  auto PositionOf = [&](unsigned Index) {
    return Home.Entry + 1 + Index % Count;
  };
  Chains Flow(Model);
  for (unsigned Index : seq(Turns * Count))
    Flow.append(*Source.Positions.Sites[PositionOf(Index)].First);
  Flow.findTails();
  // Where the units are busy anyway, other work fills the wait.
  constexpr float AlwaysBusy = 3;
  float Busy = Turns * Home.Instructions / InstructionsPerCycle /
               std::max(Flow.Longest, 1);
  float PerCycle =
      std::clamp((AlwaysBusy - Busy) / (AlwaysBusy - 1), 0.0F, 1.0F);
  for (const Dependence &Each : Flow.Dependences) {
    ValueId Value = Source.valueOf(Each.Reg);
    int Late = SafeSlack - Flow.slackOf(Each);
    if (Each.Reader / Count == Turns / 2 && Value != NoId && Late > 0)
      setDelay(Source, Value, PositionOf(Each.Writer), PositionOf(Each.Reader),
               std::lround(PerCycle * Late));
  }
}

} // namespace

void dlhybrid::addDelays(const FunctionContext &Context, Extraction &Source) {
  constexpr unsigned ShortBlock = 16;
  // With sixteen registers and operands in memory, whole chains end up there.
  if (Source.Task.OptimizeForSize || !Context.Target.hasMemoryOperands())
    return;
  TargetSchedModel Model;
  Model.init(&Context.MF.getSubtarget());
  for (auto [Id, Each] : enumerate(Source.Task.Blocks))
    if (Each.Instructions > ShortBlock)
      addDelaysOf(Id, Model, Source);
}
