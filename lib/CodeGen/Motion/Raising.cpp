// An instruction goes up to just after the last of its inputs, so that a sum
// waits at a tight spot in place of its terms. It then runs on paths that did
// not need it, and so must be harmless.
#include "Motion/Passage.h"
#include "Motion/Proposers.h"

#include "llvm/CodeGen/MachineDominators.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

struct Rise {
  MachineInstr *MI;
  /// It goes after this instruction, which stays where it is, and before the
  /// next.
  MachineInstr *After, *Before;
  /// The earlier rises that it needs.
  SmallVector<unsigned, 2> Needs;
  float Gain;
  bool IsChosen;
  /// The spots that its result will cross.
  Pressure::SpotList Crossed = {};
};

class Raiser {
public:
  Raiser(const MotionContext &Context, Pressure &Tight, Proposal &Result)
      : Context(Context), Tight(Tight), Result(Result) {}

  void raiseFrom(MachineBasicBlock &MBB);

private:
  std::optional<Rise> findRise(MachineInstr &MI, Register Reg) const;
  bool findPlace(Rise &Each, Register Reg) const;
  bool isUnseen(const Rise &Each, Register Reg, const Passage &Way) const;
  void weigh(Rise &Each, Register Reg, const Passage &Way) const;
  void commit();

  const MotionContext &Context;
  Pressure &Tight;
  Proposal &Result;
  /// Those of the block at hand.
  std::vector<Rise> Rises;
  DenseMap<const MachineInstr *, unsigned> RiseOf;
  /// What the rises of other blocks read or write.
  DenseSet<Register> Read, Written;
};

/// After every instruction that it must follow.
bool Raiser::findPlace(Rise &Each, Register Reg) const {
  auto Follow = [&](MachineInstr *Other) {
    if (auto Known = RiseOf.find(Other); Known != RiseOf.end()) {
      Each.Needs.push_back(Known->second);
      Other = Rises[Known->second].After;
    }
    if (!Each.After ||
        (Other->getParent() == Each.After->getParent()
             ? Context.indexOf(*Each.After) < Context.indexOf(*Other)
             : Context.Dominators.dominates(Each.After->getParent(),
                                            Other->getParent())))
      Each.After = Other;
  };
  SmallVector<Register, 4> Inputs = inputsOf(*Each.MI);
  for (Register Input : Inputs) {
    const VNInfo *Value = Context.valueRead(Input, *Each.MI);
    if (!Value || Written.contains(Input))
      return false;
    if (!Value->isPHIDef())
      Follow(Context.LIS.getInstructionFromIndex(Value->def));
  }
  for (MachineInstr &Other : Context.MRI.reg_nodbg_instructions(Reg))
    if (RiseOf.contains(&Other))
      Follow(&Other);
  if (!Each.After)
    return false;
  MachineBasicBlock &Home = *Each.After->getParent();
  for (MachineInstr &Next : instructionsWithoutDebug(
           std::next(MachineBasicBlock::iterator(Each.After)), Home.end())) {
    if (&Next == Each.MI || Each.After->isTerminator())
      return false;
    if (!Context.clobbersFlags(*Each.MI, Next)) {
      Each.Before = &Next;
      // A merged input must be the same there.
      return all_of(Inputs, [&](Register Input) {
        const VNInfo *Value = Context.valueRead(Input, *Each.MI);
        return !Value->isPHIDef() || Context.valueRead(Input, Next) == Value;
      });
    }
    Each.After = &Next;
  }
  return false;
}

/// Whether nothing on the way, or off it, reads or writes the result's
/// register.
bool Raiser::isUnseen(const Rise &Each, Register Reg,
                      const Passage &Way) const {
  const MachineBasicBlock *Top = Each.After->getParent();
  const MachineBasicBlock *Bottom = Each.MI->getParent();
  auto LeaksFrom = [&](const MachineBasicBlock *MBB) {
    return any_of(MBB->successors(), [&](const MachineBasicBlock *Next) {
      bool IsOnWay = Next == Bottom || Way.Whole.contains(Next);
      return IsOnWay ? isAbnormal(*Next)
                     : Context.LIS.isLiveInToMBB(Context.LIS.getInterval(Reg),
                                                 Next);
    });
  };
  return (Top == Bottom ||
          (!LeaksFrom(Top) && none_of(Way.Whole, LeaksFrom))) &&
         none_of(Context.MRI.reg_nodbg_instructions(Reg),
                 [&](const MachineInstr &Other) {
                   return !RiseOf.contains(&Other) && Way.contains(Other);
                 });
}

void Raiser::weigh(Rise &Each, Register Reg, const Passage &Way) const {
  float Above = Context.runsOf(*Each.After->getParent());
  float Below = Context.runsOf(*Each.MI->getParent());
  SmallVector<float, 4> Savings;
  for (Register Input : inputsOf(*Each.MI)) {
    LiveQueryResult Here =
        Context.LIS.getInterval(Input).Query(Context.indexOf(*Each.MI));
    if (!Here.isKill() || Context.isConstant(Input) ||
        Context.classOf(Input).Bank != Context.classOf(Reg).Bank ||
        any_of(Context.MRI.use_nodbg_instructions(Input),
               [&](const MachineInstr &Other) {
                 return !RiseOf.contains(&Other) && Way.contains(Other);
               }))
      continue;
    auto Risen =
        RiseOf.find(Context.LIS.getInstructionFromIndex(Here.valueIn()->def));
    Pressure::SpotList Crossed = Risen == RiseOf.end()
                                     ? Tight.spotsOf(Input, *Here.valueIn())
                                     : Rises[Risen->second].Crossed;
    erase_if(Crossed, [&](const TightSpot *Spot) {
      return Spot->Block == Each.After->getParent()
                 ? Spot->At < Context.indexOf(*Each.After)
                 : Spot->Block != Each.MI->getParent() &&
                       !Way.Whole.contains(Spot->Block);
    });
    Savings.push_back(priceOfCrossing(
        Context, Crossed, StorePrice * Above + ReloadPrice * Below));
    if (Crossed.size() > Each.Crossed.size())
      Each.Crossed = Crossed;
  }
  Each.Gain = Below - Above;
  if (Savings.size() > 1)
    Each.Gain += *max_element(Savings);
  Each.IsChosen = Savings.size() > 1 && Each.Gain > 0;
  if (Savings.empty())
    Each.Before = nullptr;
}

std::optional<Rise> Raiser::findRise(MachineInstr &MI, Register Reg) const {
  constexpr unsigned MostOperands = 256;
  auto IsBusy = [&](Register Each) {
    return hasNItemsOrMore(Context.MRI.reg_nodbg_operands(Each), MostOperands);
  };
  Rise Each{&MI, nullptr, nullptr, {}, 0, false};
  if (Read.contains(Reg) || Written.contains(Reg) || IsBusy(Reg) ||
      !findPlace(Each, Reg) || any_of(inputsOf(MI), IsBusy))
    return std::nullopt;
  // Straight code is ordered as a whole.
  if (Each.After->getParent() == MI.getParent() &&
      !hasCallBetween(Context, Context.indexOf(*Each.Before),
                      Context.indexOf(MI)))
    return std::nullopt;
  auto Way = Passage::between(Context, *Each.After, MI);
  if (!Way || Way->repeatsLast() || !isUnseen(Each, Reg, *Way))
    return std::nullopt;
  weigh(Each, Reg, *Way);
  return Each.Before ? std::optional(Each) : std::nullopt;
}

void Raiser::commit() {
  for (Rise &Each : reverse(Rises))
    for (unsigned Earlier : Each.Needs)
      Rises[Earlier].IsChosen |= Each.IsChosen;
  for (const Rise &Each : Rises)
    if (Each.IsChosen) {
      Result.move(*Each.MI, *Each.Before);
      Result.Gain += Each.Gain;
      Read.insert_range(inputsOf(*Each.MI));
      Written.insert(Context.resultOf(*Each.MI));
    }
  Rises.clear();
  RiseOf.clear();
}

void Raiser::raiseFrom(MachineBasicBlock &MBB) {
  for (MachineInstr &MI : instructionsWithoutDebug(MBB.begin(), MBB.end()))
    if (Register Reg =
            MI.mayLoad() || MI.isCopy() ? Register() : Context.resultOf(MI))
      if (std::optional<Rise> Found = findRise(MI, Reg);
          Found && Context.isHarmless(MI)) {
        RiseOf[&MI] = Rises.size();
        Rises.push_back(*Found);
      }
  commit();
}

} // namespace

void dlhybrid::proposeRaising(const MotionContext &Context, Pressure &Tight,
                              Proposal &Result) {
  // Only a block that reads what crosses a tight spot can gain.
  BitVector Near(Context.MF.getNumBlockIDs());
  for (const TightSpot &Spot : Tight.Spots) {
    Near.set(Spot.Block->getNumber());
    for (const MachineBasicBlock *Next : Spot.Block->successors())
      Near.set(Next->getNumber());
  }
  Raiser Search(Context, Tight, Result);
  for (MachineBasicBlock &MBB : Context.MF)
    if (Near[MBB.getNumber()] && Context.Dominators.isReachableFromEntry(&MBB))
      Search.raiseFrom(MBB);
}
