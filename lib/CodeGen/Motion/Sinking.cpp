// A value's last few instructions are its formula. That either moves down to
// the last place that precedes all readers, or is repeated before each group of
// them, also inside a loop. Its inputs then live longer, which pays only if
// they are live anyway, or serve several formulas.
//
// No chain of dependences grows: a repeated formula reads only what was known
// before the loop began.
#include "Function/Numbering.h"
#include "Function/Repeatable.h"
#include "Motion/Passage.h"
#include "Motion/Proposers.h"

#include "llvm/CodeGen/MachineDominators.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

constexpr unsigned LongestFormula = 3, MostReaders = 24, MostValues = 16;

using InstrList = SmallVector<MachineInstr *, 4>;

struct Formula {
  InstrList Steps;
  bool Loads = false;
  /// Whether it may run more often than it did.
  bool IsHarmless = true;
};

struct Destination {
  MachineInstr *Place;
  InstrList Readers;
};

struct Candidate {
  Register Reg;
  Formula Code;
  /// One without readers moves the formula. Others repeat it.
  SmallVector<Destination, 1> Destinations;
  Pressure::SpotList Relieved = {};
  /// The inputs that are overwritten on the way, and all that would have to
  /// live longer.
  SmallVector<Register, 2> Lost = {}, Prolonged = {};
  /// In instructions for each call of the function.
  float Added = 0, SpillPrice = 0;
};

class Sinker {
public:
  Sinker(const MotionContext &Context, Pressure &Tight)
      : Context(Context), Tight(Tight) {}

  void consider(Register Reg, const VNInfo &Value);
  void choose(Proposal &Result);

private:
  std::optional<InstrList> readersOf(Register Reg, const VNInfo &Value) const;
  bool addStep(MachineInstr &MI, bool MayLoad, unsigned Room,
               Formula &Code) const;
  SmallVector<MachineBasicBlock *> mergesOf(Register Reg,
                                            const VNInfo &Value) const;
  bool blocks(const Formula &Code, const MachineInstr &MI) const;
  bool hasSteadyInputs(const Formula &Code) const;
  bool stays(Register Input, const Formula &Code,
             const MachineInstr &Place) const;
  bool canMove(const Formula &Code, const MachineInstr &Place) const;
  MachineInstr *findPlace(const Formula &Code, MachineBasicBlock &MBB,
                          ArrayRef<MachineInstr *> Readers) const;
  std::optional<Candidate> move(Register Reg, const VNInfo &Value,
                                const Formula &Code,
                                const InstrList &Readers) const;
  std::optional<Candidate> repeat(Register Reg, const Formula &Code,
                                  const InstrList &Readers) const;
  bool isLiveAt(const Destination &Each, const TightSpot &Spot) const;
  void weigh(Candidate &Each, ArrayRef<TightSpot *> Crossed,
             const InstrList &Readers) const;
  float gainOf(const Candidate &Each) const {
    return priceOfCrossing(Context, Each.Relieved, Each.SpillPrice) -
           Each.Added;
  }
  const VNInfo *valueRead(Register Reg, const MachineInstr &MI) const {
    return Context.LIS.getInterval(Reg).Query(Context.indexOf(MI)).valueIn();
  }
  bool isInput(const Formula &Code, Register Reg) const {
    return none_of(Code.Steps, [&](const MachineInstr *Step) {
      return Step->definesRegister(Reg, nullptr);
    });
  }
  SmallVector<Register, 4> inputsOf(const Formula &Code) const;

  const MotionContext &Context;
  Pressure &Tight;
  std::vector<Candidate> Candidates;
};

/// In the order of the code. Nothing if the register has too many.
std::optional<InstrList> Sinker::readersOf(Register Reg,
                                           const VNInfo &Value) const {
  InstrList Readers;
  unsigned Seen = 0;
  for (MachineOperand &MO : Context.MRI.reg_nodbg_operands(Reg)) {
    MachineInstr &MI = *MO.getParent();
    if (++Seen > 2 * MostReaders || MI.isBundled())
      return std::nullopt;
    if (MO.readsReg() && valueRead(Reg, MI) == &Value &&
        !is_contained(Readers, &MI))
      Readers.push_back(&MI);
  }
  sort(Readers, [&](const MachineInstr *A, const MachineInstr *B) {
    return Context.indexOf(*A) < Context.indexOf(*B);
  });
  return Readers;
}

/// Adds MI, after the instructions that compute something for it alone.
bool Sinker::addStep(MachineInstr &MI, bool MayLoad, unsigned Room,
                     Formula &Code) const {
  Register Result = Context.resultOf(MI);
  if (!Result || (MI.mayLoad() && !MayLoad))
    return false;
  SmallVector<Register, 4> Inputs = dlhybrid::inputsOf(MI);
  for (Register Input : Inputs) {
    const VNInfo *Value = valueRead(Input, MI);
    if (!Value)
      return false;
    MachineInstr *Def = Context.LIS.getInstructionFromIndex(Value->def);
    const LiveInterval &Interval = Context.LIS.getInterval(Input);
    bool IsOwn =
        Room > 1 && Def && Def->getParent() == MI.getParent() &&
        Interval.getNumValNums() <= MostValues &&
        (Input == Result ||
         (Inputs.size() == 1 && Context.LIS.intervalIsInOneMBB(Interval))) &&
        readersOf(Input, *Value) == InstrList{&MI};
    Formula Longer = Code;
    if (IsOwn && addStep(*Def, MayLoad, Room - 1, Longer) &&
        Longer.Steps.size() < Room &&
        (Input == Result ||
         all_of(Context.MRI.def_instructions(Input), [&](MachineInstr &Other) {
           return is_contained(Longer.Steps, &Other);
         })))
      Code = std::move(Longer);
    else if (Input == Result)
      return false;
  }
  Code.Steps.push_back(&MI);
  Code.Loads |= MI.mayLoad();
  Code.IsHarmless &= Context.isHarmless(MI);
  return true;
}

SmallVector<Register, 4> Sinker::inputsOf(const Formula &Code) const {
  SmallVector<Register, 4> Inputs;
  for (const MachineInstr *Step : Code.Steps)
    for (Register Reg : dlhybrid::inputsOf(*Step))
      if (isInput(Code, Reg) && !is_contained(Inputs, Reg))
        Inputs.push_back(Reg);
  return Inputs;
}

/// Whether each input has at the first step the value that the later ones read.
bool Sinker::hasSteadyInputs(const Formula &Code) const {
  return all_of(Code.Steps, [&](const MachineInstr *Step) {
    return all_of(dlhybrid::inputsOf(*Step), [&](Register Reg) {
      return !isInput(Code, Reg) ||
             valueRead(Reg, *Step) == valueRead(Reg, *Code.Steps.front());
    });
  });
}

/// The blocks after which the value meets another.
SmallVector<MachineBasicBlock *> Sinker::mergesOf(Register Reg,
                                                  const VNInfo &Value) const {
  const LiveInterval &Interval = Context.LIS.getInterval(Reg);
  SmallVector<MachineBasicBlock *> Merges;
  for (const VNInfo *Other : Interval.vnis())
    if (!Other->isUnused() && Other->isPHIDef())
      for (MachineBasicBlock *Before :
           Context.LIS.getMBBFromIndex(Other->def)->predecessors())
        if (Interval.getVNInfoBefore(Context.LIS.getMBBEndIdx(Before)) ==
            &Value)
          Merges.push_back(Before);
  return Merges;
}

/// Whether the formula may not pass MI, for the sake of memory or of a mode.
bool Sinker::blocks(const Formula &Code, const MachineInstr &MI) const {
  return !Code.IsHarmless && any_of(Code.Steps, [&](const MachineInstr *Step) {
    return Step->mayLoad()
               ? Context.conflicts(*Step, MI)
               : !Context.isHarmless(*Step) && Context.isBarrier(MI);
  });
}

/// Whether the input is the same at Place as it was for the formula.
bool Sinker::stays(Register Input, const Formula &Code,
                   const MachineInstr &Place) const {
  const VNInfo *Value = valueRead(Input, *Code.Steps.front());
  // A value that is live at both ends has not changed.
  if (Value == valueRead(Input, Place) ||
      (!Value->isPHIDef() && Context.MRI.hasOneDef(Input)))
    return true;
  auto Way = Passage::between(Context, *Code.Steps.front(), Place);
  return Way && !Way->writes(Input);
}

bool Sinker::canMove(const Formula &Code, const MachineInstr &Place) const {
  auto Way = Passage::between(Context, *Code.Steps.front(), Place);
  return Way && !Way->repeatsLast() &&
         all_of(inputsOf(Code),
                [&](Register Input) { return stays(Input, Code, Place); }) &&
         (Code.IsHarmless || !Way->mayHold([&](const MachineInstr &MI) {
           return blocks(Code, MI);
         }));
}

/// The last place in the block that precedes the readers and can take the code.
MachineInstr *Sinker::findPlace(const Formula &Code, MachineBasicBlock &MBB,
                                ArrayRef<MachineInstr *> Readers) const {
  constexpr unsigned MostInstructions = 256;
  MachineInstr &Last = *Code.Steps.back();
  MachineBasicBlock::iterator Begin =
      Last.getParent() == &MBB ? std::next(MachineBasicBlock::iterator(Last))
                               : MBB.SkipPHIsLabelsAndDebug(MBB.begin());
  SmallVector<Register, 4> Inputs = inputsOf(Code);
  const MachineInstr *Exit = findAbnormalExit(MBB);
  MachineInstr *Place = nullptr;
  unsigned Seen = 0;
  for (MachineInstr &MI : instructionsWithoutDebug(Begin, MBB.end())) {
    if (none_of(Code.Steps, [&](const MachineInstr *Step) {
          return Context.clobbersFlags(*Step, MI);
        }))
      Place = &MI;
    if (++Seen > MostInstructions || MI.isTerminator() || MI.isPosition() ||
        &MI == Exit || is_contained(Readers, &MI) || blocks(Code, MI) ||
        any_of(MI.all_defs(), [&](const MachineOperand &Def) {
          return is_contained(Inputs, Def.getReg());
        }))
      break;
  }
  return Place;
}

std::optional<Candidate> Sinker::move(Register Reg, const VNInfo &Value,
                                      const Formula &Code,
                                      const InstrList &Readers) const {
  SmallVector<MachineBasicBlock *> Blocks = mergesOf(Reg, Value);
  for (MachineInstr *Reader : Readers)
    Blocks.push_back(Reader->getParent());
  MachineBasicBlock *Home = Code.Steps.back()->getParent();
  MachineBasicBlock *Target = Blocks.front();
  for (MachineBasicBlock *MBB : Blocks) {
    if (!Context.Dominators.isReachableFromEntry(MBB) ||
        !Context.Dominators.dominates(Home, MBB))
      return std::nullopt;
    Target = Context.Dominators.findNearestCommonDominator(Target, MBB);
  }
  constexpr unsigned MostTries = 4;
  for (unsigned Try = 0; Try < MostTries; ++Try) {
    if (MachineInstr *Place = findPlace(Code, *Target, Readers);
        Place && canMove(Code, *Place))
      return Candidate{Reg, Code, {{Place, {}}}};
    if (Target == Home)
      break;
    Target = Context.Dominators.getNode(Target)->getIDom()->getBlock();
  }
  return std::nullopt;
}

std::optional<Candidate> Sinker::repeat(Register Reg, const Formula &Code,
                                        const InstrList &Readers) const {
  if (!Code.IsHarmless || Readers.size() > MostReaders ||
      any_of(Context.LIS.getInterval(Reg).vnis(), [&](const VNInfo *Each) {
        return !Each->isUnused() &&
               !is_contained(Code.Steps,
                             Context.LIS.getInstructionFromIndex(Each->def));
      }))
    return std::nullopt;
  Candidate Result{Reg, Code, {}};
  const MachineInstr *Previous = nullptr;
  for (MachineInstr *Reader : Readers) {
    if (!Previous || Previous->getParent() != Reader->getParent() ||
        hasCallBetween(Context, Context.indexOf(*Previous),
                       Context.indexOf(*Reader))) {
      MachineInstr *Place = Reader;
      if (Reader->isTerminator() ||
          any_of(Code.Steps, [&](const MachineInstr *Step) {
            return Context.clobbersFlags(*Step, *Reader);
          }))
        Place = findPlace(Code, *Reader->getParent(), Reader);
      if (!Place)
        return std::nullopt;
      for (Register Input : inputsOf(Code))
        if (!is_contained(Result.Lost, Input) && !stays(Input, Code, *Place))
          Result.Lost.push_back(Input);
      Result.Destinations.push_back({Place, {}});
    }
    Result.Destinations.back().Readers.push_back(Reader);
    Previous = Reader;
  }
  auto CanCopy = [&](Register Input) {
    return Context.classOf(Input).canCopy();
  };
  return all_of(Result.Lost, CanCopy) ? std::optional(Result) : std::nullopt;
}

bool Sinker::isLiveAt(const Destination &Each, const TightSpot &Spot) const {
  const MachineBasicBlock *Home = Each.Place->getParent();
  if (Spot.Block != Home)
    return Each.Readers.empty() &&
           Context.Dominators.dominates(Home, Spot.Block);
  return Context.indexOf(*Each.Place) < Spot.At &&
         (Each.Readers.empty() ||
          Spot.At < Context.indexOf(*Each.Readers.back()));
}

void Sinker::weigh(Candidate &Each, ArrayRef<TightSpot *> Crossed,
                   const InstrList &Readers) const {
  for (TightSpot *Spot : Crossed)
    if (none_of(Each.Destinations,
                [&](const Destination &To) { return isLiveAt(To, *Spot); }))
      Each.Relieved.push_back(Spot);
  float Before = Context.runsOf(*Each.Code.Steps.back()->getParent());
  float After = 0, Hottest = 0;
  for (const Destination &To : Each.Destinations)
    After += Context.runsOf(*To.Place->getParent());
  for (const MachineInstr *Reader : Readers)
    Hottest = std::max(Hottest, Context.runsOf(*Reader->getParent()));
  float Length = Each.Code.Steps.size();
  for (Register Input : inputsOf(Each.Code))
    if (Context.isConstant(Input))
      ++Length;
    else if (is_contained(Each.Lost, Input) ||
             any_of(Each.Relieved, [&](const TightSpot *Spot) {
               return !Context.LIS.getInterval(Input).liveAt(Spot->At);
             }))
      Each.Prolonged.push_back(Input);
  Each.Added = Length * (After - Before);
  Each.SpillPrice =
      StorePrice * Before +
      ReloadPrice * std::max(Hottest, Each.Destinations.size() > 1 ? After : 0);
}

void Sinker::consider(Register Reg, const VNInfo &Value) {
  MachineInstr *Def = Context.LIS.getInstructionFromIndex(Value.def);
  if (!Def || (Def->isCopy() && Def->getOperand(1).getReg().isPhysical()))
    return;
  Pressure::SpotList Crossed = Tight.spotsOf(Reg, Value);
  if (Crossed.empty())
    return;
  std::optional<InstrList> Readers = readersOf(Reg, Value);
  if (!Readers || Readers->empty())
    return;
  std::optional<Candidate> Best;
  auto Offer = [&](std::optional<Candidate> Each) {
    // Straight code is ordered as a whole.
    if (!Each || all_of(Each->Destinations, [&](const Destination &To) {
          return To.Place->getParent() == Def->getParent() &&
                 !hasCallBetween(Context, Value.def,
                                 Context.indexOf(*To.Place));
        }))
      return;
    weigh(*Each, Crossed, *Readers);
    // The allocator itself repeats one step from a base that is live.
    if (Each->Code.Steps.size() == 1 && Each->Prolonged.empty() &&
        Context.MRI.hasOneDef(Reg) && isRepeatable(Context, *Def, Reg))
      return;
    if (gainOf(*Each) > (Best ? gainOf(*Best) : 0))
      Best = std::move(Each);
  };
  for (bool MayLoad : {true, false}) {
    Formula Code;
    if (!addStep(*Def, MayLoad, LongestFormula, Code))
      break;
    // The allocator itself repeats what has no input.
    if (inputsOf(Code).empty() && Code.Steps.size() == 1 && !Code.Loads)
      break;
    sort(Code.Steps, [&](const MachineInstr *A, const MachineInstr *B) {
      return Context.indexOf(*A) < Context.indexOf(*B);
    });
    if (hasSteadyInputs(Code)) {
      Offer(move(Reg, Value, Code, *Readers));
      Offer(repeat(Reg, Code, *Readers));
    }
    if (Best || !Code.Loads)
      break;
  }
  if (Best)
    Candidates.push_back(std::move(*Best));
}

void Sinker::choose(Proposal &Result) {
  DenseMap<Register, unsigned> Sharers;
  for (const Candidate &Each : Candidates)
    for (Register Input : Each.Prolonged)
      ++Sharers[Input];
  erase_if(Candidates, [&](const Candidate &Each) {
    float Lives = 0;
    for (Register Input : Each.Prolonged)
      Lives += 1.0F / Sharers[Input];
    return Lives >= 1;
  });
  std::vector<std::pair<float, const Candidate *>> Ranked;
  for (const Candidate &Each : Candidates)
    Ranked.emplace_back(-gainOf(Each) / Each.SpillPrice, &Each);
  stable_sort(Ranked, less_first());

  // A formula must not move away from another that reads it.
  DenseSet<Register> Read, Written;
  DenseSet<std::pair<Register, TightSpot *>> Counted;
  for (const Candidate *Each : make_second_range(Ranked)) {
    SmallVector<Register, 4> Inputs = inputsOf(Each->Code);
    float Gain = gainOf(*Each);
    if (Gain <= 0 ||
        any_of(Inputs, [&](Register Reg) { return Written.contains(Reg); }) ||
        any_of(Each->Code.Steps, [&](const MachineInstr *Step) {
          Register Reg = Context.resultOf(*Step);
          return Read.contains(Reg) || Written.contains(Reg);
        }))
      continue;
    Read.insert_range(Inputs);
    for (TightSpot *Spot : Each->Relieved)
      Spot->Excess -= Context.widthOf(Each->Reg);
    for (Register Input : Each->Prolonged) {
      bool IsNew = false;
      for (TightSpot *Spot : Each->Relieved)
        if (Context.classOf(Input).Bank == Spot->Bank &&
            (is_contained(Each->Lost, Input) ||
             !Context.LIS.getInterval(Input).liveAt(Spot->At)) &&
            Counted.insert({Input, Spot}).second) {
          Spot->Excess += Context.widthOf(Input);
          IsNew = true;
        }
      Result.Gain -= IsNew ? Gain : 0;
    }
    Result.Gain += Gain;
    for (MachineInstr *Step : Each->Code.Steps) {
      Written.insert(Context.resultOf(*Step));
      Result.remove(*Step);
    }
    for (const Destination &To : Each->Destinations)
      if (!To.Readers.empty())
        Result.repeat(Each->Code.Steps, *To.Place, To.Readers, Each->Lost);
      else
        for (MachineInstr *Step : Each->Code.Steps)
          Result.move(*Step, *To.Place);
  }
}

} // namespace

void dlhybrid::proposeSinking(const MotionContext &Context, Pressure &Tight,
                              Proposal &Result) {
  Sinker Search(Context, Tight);
  for (unsigned Index : seq(Context.MRI.getNumVirtRegs())) {
    Register Reg = Register::index2VirtReg(Index);
    if (Context.MRI.def_empty(Reg))
      continue;
    const LiveInterval &Interval = Context.LIS.getInterval(Reg);
    if (Interval.getNumValNums() <= MostValues && !Context.isConstant(Reg))
      for (const VNInfo *Value : Interval.vnis())
        if (!Value->isUnused() && !Value->isPHIDef())
          Search.consider(Reg, *Value);
  }
  Search.choose(Result);
}
