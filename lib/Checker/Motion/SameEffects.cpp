#include "Facts/Messages.h"
#include "Motion/MotionProof.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineFrameInfo.h"

using namespace llvm;

namespace dlhybrid::checker {
namespace {

using BlockSet = SmallSetVector<const MachineBasicBlock *, 16>;

std::optional<int> frameObjectOf(const Line &Each) {
  for (const MachineOperand &MO : Each.MI->operands())
    if (MO.isFI())
      return MO.getIndex();
  return std::nullopt;
}

bool names(const Line &Each, int Object) {
  return any_of(Each.MI->operands(), [&](const MachineOperand &MO) {
    return MO.isFI() && MO.getIndex() == Object;
  });
}

/// The blocks from whose end control can come to Last, without passing Avoided.
BlockSet blocksBefore(const MachineBasicBlock &Last,
                      const MachineBasicBlock *Avoided) {
  BlockSet Found;
  auto Add = [&](const MachineBasicBlock &MBB) {
    for (const MachineBasicBlock *Before : MBB.predecessors())
      if (Before != Avoided)
        Found.insert(Before);
  };
  Add(Last);
  for (unsigned Done = 0; Done < Found.size(); ++Done)
    Add(*Found[Done]);
  return Found;
}

bool isInCycle(const MachineBasicBlock &MBB) {
  return blocksBefore(MBB, nullptr).contains(&MBB);
}

bool isLiveInto(const Listing &Code, const MachineBasicBlock &Start,
                Register Reg) {
  BlockSet Reached;
  Reached.insert(&Start);
  for (unsigned Done = 0; Done < Reached.size(); ++Done) {
    ArrayRef<Line> Lines = Code.of(*Reached[Done]);
    const Line *First = find_if(Lines, [&](const Line &Each) {
      auto [Reads, Writes] = Each.MI->readsWritesVirtualRegister(Reg);
      return Reads || Writes;
    });
    if (First == Lines.end())
      Reached.insert_range(Reached[Done]->successors());
    else if (First->MI->readsVirtualRegister(Reg))
      return true;
  }
  return false;
}

/// The last line at which control may leave for a landing pad or for the target
/// of an asm goto, or null.
const Line *earlyExitOf(const MachineBasicBlock &MBB, ArrayRef<Line> Lines) {
  if (MBB.hasEHPadSuccessor() || MBB.mayHaveInlineAsmBr())
    for (const Line &Each : reverse(Lines))
      if (Each.MI->isCall() ||
          Each.MI->getOpcode() == TargetOpcode::INLINEASM_BR)
        return &Each;
  return nullptr;
}

class Effects {
public:
  Effects(const Listing &Old, const Listing &New,
          const MachineDominatorTree &Tree, AAResults &Aliases)
      : Old(Old), New(New), Tree(Tree), Aliases(Aliases) {}

  Error prove();

private:
  bool isSunk(const Line &Each) const {
    const Line *Then = Old.find(Each.Identity), *Now = New.find(Each.Identity);
    return Each.Role == Line::Store && Then && Now && Then->Block != Now->Block;
  }
  Error checkOrder(const MachineBasicBlock &MBB);
  bool disturbs(const Line &Other, const Line &Load) const;
  bool seesSameMemory(const Line &Then, const Line &Now) const;
  bool isUnseenMeanwhile(const Line &Then, const Line &Now) const;
  bool missesEarlyExit(const Line &Now) const;
  Error checkLine(const Line &Now) const;

  const Listing &Old, &New;
  const MachineDominatorTree &Tree;
  AAResults &Aliases;
  /// By block, the effects that have stayed, and by line of either listing, how
  /// many of those precede it.
  DenseMap<const MachineBasicBlock *, std::vector<const Line *>> Stayed;
  DenseMap<const Line *, size_t> Rank;
};

Error Effects::checkOrder(const MachineBasicBlock &MBB) {
  auto EffectsIn = [&](const Listing &Code) {
    std::vector<const Line *> Found;
    for (const Line &Each : Code.of(MBB)) {
      Rank[&Each] = Found.size();
      if (Each.hasEffect() && !isSunk(Each))
        Found.push_back(&Each);
    }
    return Found;
  };
  std::vector<const Line *> Then = EffectsIn(Old);
  const std::vector<const Line *> &Now = Stayed[&MBB] = EffectsIn(New);
  if (!std::equal(Then.begin(), Then.end(), Now.begin(), Now.end(),
                  [](const Line *A, const Line *B) {
                    return A->Identity == B->Identity;
                  }))
    return faultIn(MBB, "its stores, calls and other effects have changed");
  return Error::success();
}

// What LLVM says of the arguments on the stack is not to be trusted.
bool Effects::disturbs(const Line &Other, const Line &Load) const {
  if (Other.Role == Line::Fence)
    return !Other.MI->isBranch();
  return frameObjectOf(Other).value_or(0) < 0 ||
         frameObjectOf(Load).value_or(0) < 0 ||
         Load.Identity->mayAlias(&Aliases, *Other.Identity, /*UseTBAA=*/true);
}

bool Effects::seesSameMemory(const Line &Then, const Line &Now) const {
  auto IsQuiet = [&](ArrayRef<const Line *> Passed) {
    return none_of(Passed,
                   [&](const Line *Each) { return disturbs(*Each, Now); });
  };
  size_t From = Rank.at(&Then), To = Rank.at(&Now);
  ArrayRef<const Line *> First = Stayed.at(Then.Block);
  if (Then.Block == Now.Block)
    return IsQuiet(
        First.take_front(std::max(From, To)).drop_front(std::min(From, To)));
  return IsQuiet(First.drop_front(From)) &&
         IsQuiet(ArrayRef(Stayed.at(Now.Block)).take_front(To)) &&
         all_of(blocksBefore(*Now.Block, Then.Block),
                [&](const MachineBasicBlock *MBB) {
                  return IsQuiet(Stayed.at(MBB));
                });
}

/// Whether a store to a local runs once, as it did, and before every other
/// mention of the local, but for the stores that it followed.
bool Effects::isUnseenMeanwhile(const Line &Then, const Line &Now) const {
  int Local = frameObjectOf(Now).value_or(-1);
  if (Local < 0 || New.MF.getFrameInfo().getUseLocalStackAllocationBlock() ||
      New.MF.exposesReturnsTwice() || isInCycle(*Then.Block) ||
      isInCycle(*Now.Block))
    return false;
  auto Precedes = [&](const Line &A, const Line &B) {
    return A.Block == B.Block ? &A < &B : Tree.dominates(A.Block, B.Block);
  };
  for (const MachineBasicBlock &MBB : New.MF)
    for (const Line &Other : New.of(MBB)) {
      if (&Other == &Now || !names(Other, Local))
        continue;
      const Line *Was = Old.find(Other.Identity);
      bool CameFirst = Was && Was->Role == Line::Store && Precedes(*Was, Then);
      if (CameFirst ? !Precedes(Other, Now)
                    : !Precedes(Now, Other) || (Was && !Precedes(Then, *Was)))
        return false;
    }
  return true;
}

/// Whether a result that was ready for a landing pad no longer is. The proof of
/// the values takes every edge to leave at the end of its block.
bool Effects::missesEarlyExit(const Line &Now) const {
  const Line *Exit = earlyExitOf(*Now.Block, New.of(*Now.Block));
  const Line *Then = Old.find(Now.Identity);
  if (!Exit || &Now <= Exit ||
      (Then && Then->Block == Now.Block && Then > Old.find(Exit->Identity)))
    return false;
  return any_of(Now.MI->all_defs(), [&](const MachineOperand &Def) {
    return Def.getReg().isVirtual() &&
           any_of(Now.Block->successors(), [&](const MachineBasicBlock *Next) {
             return (Next->isEHPad() || Next->isInlineAsmBrIndirectTarget()) &&
                    isLiveInto(New, *Next, Def.getReg());
           });
  });
}

Error Effects::checkLine(const Line &Now) const {
  const Line *Then = Old.find(Now.Identity);
  bool MayTrap =
      Now.Role != Line::Pure || Now.MI->getDesc().mayRaiseFPException();
  if (MayTrap && (!Then || Then->Role != Now.Role ||
                  !Tree.dominates(Then->Block, Now.Block)))
    return faultAt(*Now.Identity, "may trap, and runs where it did not");
  if (Now.Role == Line::Load && !seesSameMemory(*Then, Now))
    return faultAt(*Now.Identity,
                   "has passed something that may change what it reads");
  if (isSunk(Now) && !isUnseenMeanwhile(*Then, Now))
    return faultAt(*Now.Identity, "may store too late");
  if (missesEarlyExit(Now))
    return faultAt(*Now.Identity, "comes after its block may be left");
  return Error::success();
}

Error Effects::prove() {
  for (const MachineBasicBlock &MBB : New.MF)
    if (Error Fault = checkOrder(MBB))
      return Fault;
  for (const MachineBasicBlock &MBB : New.MF)
    for (const Line &Now : New.of(MBB))
      if (Error Fault = checkLine(Now))
        return Fault;
  return Error::success();
}

} // namespace

Error proveSameEffects(const Listing &Old, const Listing &New,
                       const MachineDominatorTree &Tree, AAResults &Aliases) {
  return Effects(Old, New, Tree, Aliases).prove();
}

} // namespace dlhybrid::checker
