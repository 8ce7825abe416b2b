// LLVM follows each variable to one place, and takes the frame for granted. We
// keep values in several places, let slots share bytes early, and move the
// frame. So after LLVM's pass, values are followed through the finished code,
// and all locations are written anew.
#include "Debug/CallSiteValues.h"
#include "Debug/DebugValues.h"
#include "Debug/LocationWriter.h"
#include "Function/FunctionContext.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/Target/TargetMachine.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

bool describesVariables(const MachineFunction &MF) {
  return hasDebugInfo(MF) &&
         MF.getFunction().getSubprogram()->getUnit()->getEmissionKind() ==
             DICompileUnit::FullDebug &&
         !MF.empty() && !MF.isOutlined() &&
         !MF.getProperties().hasFailedRegAlloc() &&
         !MF.getTarget().getMCAsmInfo()->usesWindowsCFI();
}

/// A landing pad or a probe may have been put before the arguments' DBG_VALUEs,
/// and `break FUNCTION` would stop there. So may the prologue.
void describeArgumentsFirst(MachineBasicBlock &Entry, const Places &Machine) {
  const TargetRegisterInfo *TRI =
      Entry.getParent()->getSubtarget().getRegisterInfo();
  SmallVector<MachineInstr *> Passed;
  for (MachineInstr &MI : make_early_inc_range(Entry)) {
    auto IsChanged = [&](const MachineOperand &MO) {
      return MO.isReg() && MO.getReg() && !Machine.objectNear(MO.getReg(), 0) &&
             any_of(Passed, [&](const MachineInstr *Each) {
               return Each->modifiesRegister(MO.getReg(), TRI);
             });
    };
    if (MI.isDebugValueLike() && !Passed.empty()) {
      if (any_of(MI.debug_operands(), IsChanged))
        return;
      Entry.splice(Passed.front(), &Entry, MI);
    } else if (!MI.isMetaInstruction()) {
      if (!MI.getFlag(MachineInstr::FrameSetup) &&
          (MI.getNumOperands() || MI.isTerminator()))
        return;
      Passed.push_back(&MI);
    }
  }
}

/// The printer finds the landing pad of a patchable function only as its very
/// first instruction. Without a line, no breakpoint goes there.
const MachineInstr *reserveFirstInstruction(MachineFunction &MF) {
  if (!MF.getFunction().hasFnAttribute("patchable-function-entry"))
    return nullptr;
  auto First = MF.front().getFirstNonDebugInstr(/*SkipPseudoOp=*/false);
  if (First == MF.front().end() || First->getNumOperands())
    return nullptr;
  First->setDebugLoc({});
  return &*First;
}

bool hasLine(const MachineInstr &MI) {
  return !MI.isMetaInstruction() && MI.getDebugLoc() &&
         MI.getDebugLoc().getLine();
}

/// `break FUNCTION` stops at the first statement, and a backtrace reads a
/// caller's variables at its call. One place cannot serve both: the arguments'
/// registers are right for the first and wrong for the second. So a statement
/// that is only a call begins one instruction earlier.
void beginBeforeFirstCall(MachineBasicBlock &Entry) {
  MachineInstr *Previous = nullptr;
  for (MachineInstr &MI : Entry) {
    if (hasLine(MI) && !MI.getFlag(MachineInstr::FrameSetup)) {
      if (MI.isCall() && !MI.isReturn() && Previous &&
          Previous->memoperands_empty() && !Previous->isCall()) {
        Previous->clearFlag(MachineInstr::FrameSetup);
        Previous->setDebugLoc(MI.getDebugLoc());
      }
      return;
    }
    if (!MI.isMetaInstruction())
      Previous = &MI;
  }
}

using AssignmentCounts = DenseMap<Whole, unsigned>;

AssignmentCounts countAssignments(const MachineFunction &MF) {
  AssignmentCounts Counts;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB.instrs())
      if (MI.isDebugRef() || (MI.isDebugValue() && MI.getFlag(AssignmentFlag)))
        ++Counts[{MI.getDebugVariable(), MI.getDebugLoc().getInlinedAt()}];
  return Counts;
}

class Follower {
public:
  explicit Follower(MachineFunction &MF)
      : MF(MF), Machine(MF), Frame(MF), OnEntry(MF.getNumBlockIDs()) {}

  void rewriteLocations(const AssignmentCounts &BeforeOutlining) {
    describeArgumentsFirst(MF.front(), Machine);
    Variables Known(MF, Machine, /*TakeResidents=*/Frame.changesAddresses());
    AssignmentCounts Left = countAssignments(MF);
    for (auto [Which, Count] : BeforeOutlining)
      if (Left.lookup(Which) < Count)
        Known.noteSetInOutlinedCode(Which);
    solve(Known);
    // Otherwise the stack can be read only once the prologue has ended.
    if (Frame.isFollowed())
      beginBeforeFirstCall(MF.front());
    write(Known);
    dropWrongCallSiteValues(MF, Machine, Frame);
  }

private:
  void step(const MachineInstr &MI, Contents &Now) {
    Now.step(MI);
    if (MI.isMetaInstruction())
      return;
    Frame.step(MI);
    Now.releaseBelow(Frame.lowestOffset());
  }
  void solve(const Variables &Known);
  void write(const Variables &Known);

  MachineFunction &MF;
  Places Machine;
  FrameView Frame;
  std::vector<std::optional<Contents>> OnEntry;
};

void Follower::solve(const Variables &Known) {
  auto Order = to_vector(ReversePostOrderTraversal<MachineFunction *>(&MF));
  std::vector<unsigned> IndexOf(MF.getNumBlockIDs());
  BitVector HasLines, Pending(Order.size());
  for (auto [Index, MBB] : enumerate(Order)) {
    IndexOf[MBB->getNumber()] = Index;
    HasLines.push_back(any_of(*MBB, hasLine));
  }
  std::vector<Variables::Stretch> InOrder = Known.findStretches(Order);
  auto Pass = [&](const Contents &Leaving, const MachineBasicBlock &To) {
    unsigned Index = IndexOf[To.getNumber()];
    std::optional<Contents> &There = OnEntry[To.getNumber()];
    bool IsNew = !There;
    if (IsNew)
      There = Leaving;
    // Inlined calls would otherwise pile up their constants.
    auto Matters = [&](VariableId Id) {
      return Index <= InOrder[Id].Last || !HasLines[Index];
    };
    if (There->meet(Leaving, Matters) || IsNew)
      Pending.set(Index);
  };
  auto IsAbnormal = [](const MachineBasicBlock *To) { return isAbnormal(*To); };

  Pass(Contents(MF, Machine, Known), MF.front());
  while (Pending.any())
    for (unsigned Index : Pending.set_bits()) {
      Pending.reset(Index);
      const MachineBasicBlock &MBB = *Order[Index];
      Contents Now = *OnEntry[MBB.getNumber()];
      std::optional<Contents> AtExit;
      bool HasExit = any_of(MBB.successors(), IsAbnormal);
      Frame.enter(MBB);
      for (const MachineInstr &MI : MBB.instrs()) {
        step(MI, Now);
        if (HasExit &&
            (MI.isCall() || MI.getOpcode() == TargetOpcode::INLINEASM_BR))
          AtExit = Now;
      }
      for (const MachineBasicBlock *Next : MBB.successors()) {
        if (AtExit && IsAbnormal(Next))
          Pass(*AtExit, *Next);
        if (!AtExit || !Next->isEHPad())
          Pass(Now, *Next);
      }
    }
}

void Follower::write(const Variables &Known) {
  const MachineInstr *Reserved = reserveFirstInstruction(MF);
  SmallVector<MachineInstr *, 0> Old;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB.instrs())
      if (MI.isDebugValueLike())
        Old.push_back(&MI);
  LocationWriter Writer(MF, Machine, Known, Frame);
  for (auto [Index, MBB] : enumerate(MF)) {
    std::optional<Contents> Now = std::move(OnEntry[MBB.getNumber()]);
    if (!Now)
      continue;
    Writer.enter(Index);
    Frame.enter(MBB);
    bool IsAmongTerminators = false;
    for (MachineInstr &MI : MBB.instrs()) {
      if (!MI.isMetaInstruction() && !MI.isBundledWithPred() &&
          &MI != Reserved && !IsAmongTerminators) {
        Writer.writeBefore(MI, *Now);
        Now->settle();
      }
      IsAmongTerminators |= MI.isTerminator();
      step(MI, *Now);
    }
  }
  for (MachineInstr *MI : Old)
    MI->eraseFromBundle();
}

/// All functions wait for the outliner between the two passes.
struct CountedAssignments : PassState<CountedAssignments> {
  DenseMap<const Function *, AssignmentCounts> Of;
};

bool markAssignments(MachineFunction &MF, CountedAssignments &Counts) {
  if (!describesVariables(MF))
    return false;
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : MBB.instrs())
      if (MI.isDebugValue())
        MI.setFlag(AssignmentFlag);
  Counts.Of[&MF.getFunction()] = countAssignments(MF);
  return true;
}

bool followVariables(MachineFunction &MF, CountedAssignments &Counts) {
  if (!describesVariables(MF))
    return false;
  Follower(MF).rewriteLocations(
      std::exchange(Counts.Of[&MF.getFunction()], AssignmentCounts()));
  return true;
}

RegisterPass<CountedAssignments>
    CountsRegistration("dlhybrid-counted-assignments",
                       "DLHybrid Counted Assignments", false, true);

} // namespace

char &dlhybrid::MarkAssignmentsID = definePass<markAssignments>(
    "dlhybrid-mark-assignments", "Mark variables' assignments");
char &dlhybrid::DebugLocationsID = definePass<followVariables>(
    "dlhybrid-debug-locations", "Follow variables through the finished code");
