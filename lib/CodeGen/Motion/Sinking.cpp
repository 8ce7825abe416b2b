// A value's formula either moves down to
// the last place that precedes all readers, or is repeated before each group of
// them, also inside a loop. Its inputs then live longer, which pays only if
// they are live anyway, or serve several formulas.
//
// No chain of dependences grows: a repeated formula reads only what was known
// before the loop began.
#include "Function/Repeatable.h"
#include "Motion/Formula.h"
#include "Motion/Proposers.h"

#include "llvm/CodeGen/MachineDominators.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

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
  SmallVector<MachineBasicBlock *> mergesOf(Register Reg,
                                            const VNInfo &Value) const;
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

  const MotionContext &Context;
  Pressure &Tight;
  std::vector<Candidate> Candidates;
};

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
    if (MachineInstr *Place = Code.findPlace(*Target, Readers);
        Place && Code.canMoveTo(*Place))
      return Candidate{Reg, Code, {{Place, {}}}};
    if (Target == Home)
      break;
    Target = Context.Dominators.getNode(Target)->getIDom()->getBlock();
  }
  return std::nullopt;
}

std::optional<Candidate> Sinker::repeat(Register Reg, const Formula &Code,
                                        const InstrList &Readers) const {
  if (!Code.IsHarmless ||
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
        Place = Code.findPlace(*Reader->getParent(), Reader);
      if (!Place)
        return std::nullopt;
      for (Register Input : Code.Inputs)
        if (!is_contained(Result.Lost, Input) && !Code.stays(Input, *Place))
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
  for (Register Input : Each.Code.Inputs)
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
  std::optional<InstrList> Readers = readersOf(Context, Reg, Value);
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
    std::optional<Formula> Code = Formula::find(Context, *Def, MayLoad);
    // The allocator itself repeats what has no input.
    if (!Code ||
        (Code->Inputs.empty() && Code->Steps.size() == 1 && !Code->Loads))
      break;
    Offer(move(Reg, Value, *Code, *Readers));
    Offer(repeat(Reg, *Code, *Readers));
    if (Best || !Code->Loads)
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
  Ranked.reserve(Candidates.size());
  for (const Candidate &Each : Candidates)
    Ranked.emplace_back(-gainOf(Each) / Each.SpillPrice, &Each);
  stable_sort(Ranked, less_first());

  // A formula must not move away from another that reads it.
  DenseSet<Register> Read, Written;
  DenseSet<std::pair<Register, TightSpot *>> Counted;
  for (const Candidate *Each : make_second_range(Ranked)) {
    ArrayRef<Register> Inputs = Each->Code.Inputs;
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
    if (!hasManyValues(Interval) && !Context.isConstant(Reg))
      for (const VNInfo *Value : Interval.vnis())
        if (!Value->isUnused() && !Value->isPHIDef())
          Search.consider(Reg, *Value);
  }
  Search.choose(Result);
}
