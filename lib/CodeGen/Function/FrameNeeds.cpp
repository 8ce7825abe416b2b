#include "Function/FrameNeeds.h"
#include "Function/FunctionContext.h"
#include "Function/LiveSlots.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/Argument.h"
#include "llvm/IR/GlobalValue.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

using ConstBlockList = SmallVector<const MachineBasicBlock *>;

bool mayPointAtLocal(const MachineMemOperand *Access) {
  if (const PseudoSourceValue *Pseudo = Access->getPseudoValue())
    return !Pseudo->isJumpTable() && !Pseudo->isConstantPool() &&
           !Pseudo->isGOT();
  const llvm::Value *Base =
      Access->getValue() ? getUnderlyingObject(Access->getValue()) : nullptr;
  if (const auto *Parameter = dyn_cast_or_null<Argument>(Base))
    return Parameter->hasPassPointeeByValueCopyAttr();
  return !isa_and_nonnull<GlobalValue>(Base);
}

bool isCallThatReturns(const MachineInstr &MI) {
  return MI.isCall() && !MI.isReturn();
}

bool mayAccessFrameForLLVM(const MachineInstr &MI) {
  return MI.mayLoadOrStore() &&
         (MI.memoperands_empty() || MI.hasUnmodeledSideEffects() ||
          any_of(MI.memoperands(), [](const MachineMemOperand *Access) {
            const PseudoSourceValue *Pseudo = Access->getPseudoValue();
            return mayPointAtLocal(Access) || (Pseudo && Pseudo->isGOT());
          }));
}

class FrameNeeds {
public:
  explicit FrameNeeds(const MachineFunction &MF);

  void markUses();
  BitVector findLiveLocals() const;
  void markLiveSlots();

  BitVector Needed;

private:
  bool usesFrame(const MachineInstr &MI) const;
  bool namesLocal(const MachineInstr &MI) const;
  bool mayTouchLocal(const MachineInstr &MI) const;
  BitVector findQuietWaysOut() const;
  void markWithPredecessors(const MachineBasicBlock &MBB);

  const MachineFunction &MF;
  const MachineFrameInfo &Frame;
  const TargetInstrInfo &TII;
  BitVector CalleeSaved, StackPointer;
};

FrameNeeds::FrameNeeds(const MachineFunction &MF)
    : Needed(MF.getNumBlockIDs()), MF(MF), Frame(MF.getFrameInfo()),
      TII(*MF.getSubtarget().getInstrInfo()) {
  const TargetRegisterInfo &TRI = *MF.getSubtarget().getRegisterInfo();
  auto Add = [&](BitVector &Set, MCRegister Reg) {
    Set.resize(TRI.getNumRegs());
    for (MCRegAliasIterator Alias(Reg, &TRI, true); Alias.isValid(); ++Alias)
      Set.set((*Alias).id());
  };
  CalleeSaved.resize(TRI.getNumRegs());
  for (const MCPhysReg *Reg = MF.getRegInfo().getCalleeSavedRegs(); *Reg; ++Reg)
    Add(CalleeSaved, *Reg);
  Add(StackPointer, MF.getSubtarget()
                        .getTargetLowering()
                        ->getStackPointerRegisterToSaveRestore());
  Add(StackPointer, TRI.getFrameRegister(MF));
}

// Assembly may call, or use the stack, without saying so.
bool FrameNeeds::usesFrame(const MachineInstr &MI) const {
  if (MI.isDebugInstr())
    return false;
  if (isCallThatReturns(MI) || MI.isInlineAsm() || MI.isEHLabel() ||
      MI.isCFIInstruction() || TII.isFrameInstr(MI))
    return true;
  return any_of(MI.operands(), [&](const MachineOperand &MO) {
    if (MO.isRegMask())
      return !MI.isReturn();
    if (!MO.isReg() || !MO.getReg().isPhysical())
      return MO.isFI();
    return CalleeSaved[MO.getReg()] ||
           (StackPointer[MO.getReg()] && !(MI.isReturn() && MO.isImplicit()));
  });
}

void FrameNeeds::markWithPredecessors(const MachineBasicBlock &MBB) {
  Needed.set(MBB.getNumber());
  for (const MachineBasicBlock *Before : MBB.predecessors())
    Needed.set(Before->getNumber());
}

void FrameNeeds::markUses() {
  for (const MachineBasicBlock &MBB : MF) {
    if (any_of(MBB, [&](const MachineInstr &MI) { return usesFrame(MI); }))
      Needed.set(MBB.getNumber());
    if (isAbnormal(MBB) || MBB.getCallFrameSize() ||
        any_of(MBB.liveins(), [&](const auto &Live) {
          return CalleeSaved[Live.PhysReg.id()];
        }))
      markWithPredecessors(MBB);
    if (Needed[MF.front().getNumber()])
      return;
  }
}

// Arguments on the stack are the caller's, and outlive an epilogue.
bool FrameNeeds::namesLocal(const MachineInstr &MI) const {
  return !MI.isDebugInstr() &&
         any_of(MI.operands(), [&](const MachineOperand &MO) {
           return MO.isFI() && !isSpillSlot(MO.getIndex(), Frame) &&
                  (MO.getIndex() >= 0 ||
                   Frame.getObjectOffset(MO.getIndex()) < 0);
         });
}

bool FrameNeeds::mayTouchLocal(const MachineInstr &MI) const {
  if (MI.isReturn())
    return namesLocal(MI);
  // An ordered access may wait for a thread that uses the local.
  return MI.isCall() || MI.isInlineAsm() || MI.hasOrderedMemoryRef() ||
         namesLocal(MI) || any_of(MI.memoperands(), mayPointAtLocal);
}

/// The blocks from which every path soon returns, and touches no local. In a
/// loop or at a trap, a signal handler or another thread may count on one.
BitVector FrameNeeds::findQuietWaysOut() const {
  BitVector Quiet(MF.getNumBlockIDs());
  std::vector<unsigned> QuietSuccessors(MF.getNumBlockIDs());
  ConstBlockList Pending;
  for (const MachineBasicBlock &MBB : MF)
    if (MBB.isReturnBlock())
      Pending.push_back(&MBB);
  while (!Pending.empty()) {
    const MachineBasicBlock &MBB = *Pending.pop_back_val();
    if (any_of(MBB, [&](const MachineInstr &MI) { return mayTouchLocal(MI); }))
      continue;
    Quiet.set(MBB.getNumber());
    for (const MachineBasicBlock *Before : MBB.predecessors())
      if (++QuietSuccessors[Before->getNumber()] == Before->succ_size())
        Pending.push_back(Before);
  }
  return Quiet;
}

// Once a local has been named, any pointer may point at it.
BitVector FrameNeeds::findLiveLocals() const {
  BitVector After(MF.getNumBlockIDs());
  ConstBlockList Pending;
  for (const MachineBasicBlock &MBB : MF)
    if (any_of(MBB, [&](const MachineInstr &MI) { return namesLocal(MI); }))
      Pending.push_back(&MBB);
  while (!Pending.empty()) {
    const MachineBasicBlock &MBB = *Pending.pop_back_val();
    if (!After[MBB.getNumber()])
      append_range(Pending, MBB.successors());
    After.set(MBB.getNumber());
  }
  return After.reset(findQuietWaysOut());
}

void FrameNeeds::markLiveSlots() {
  BitVector Live = findBlocksWithLiveSlot(MF);
  for (const MachineBasicBlock &MBB : MF)
    if (Live[MBB.getNumber()])
      markWithPredecessors(MBB);
}

} // namespace

bool dlhybrid::usesLocalAfter(const MachineBasicBlock &Last) {
  const MachineFunction &MF = *Last.getParent();
  BitVector Live = FrameNeeds(MF).findLiveLocals();
  return any_of(Last.successors(), [&](const MachineBasicBlock *Next) {
    return Live.test(Next->getNumber());
  });
}

BitVector dlhybrid::findBlocksThatNeedFrame(const MachineFunction &MF) {
  FrameNeeds Needs(MF);
  Needs.markUses();
  if (Needs.Needed[MF.front().getNumber()])
    return BitVector(MF.getNumBlockIDs(), true);
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  auto Objects = seq(Frame.getObjectIndexBegin(), Frame.getObjectIndexEnd());
  auto IsSlot = [&](int Index) { return isSpillSlot(Index, Frame); };
  if (!all_of(Objects, IsSlot))
    Needs.Needed |= Needs.findLiveLocals();
  if (any_of(Objects, IsSlot))
    Needs.markLiveSlots();
  return std::move(Needs.Needed);
}

// Shrink-wrapping assumes that the frame's address has escaped after a block
// that needs the frame, and after any loop header. From there on, most accesses
// through a pointer need the frame too.
BitVector dlhybrid::findBlocksThatLLVMFrames(const MachineFunction &MF) {
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  BitVector Needed(MF.getNumBlockIDs()), HasEscaped(Needed.size(), true);
  for (const MachineBasicBlock &MBB : MF)
    Needed[MBB.getNumber()] = any_of(MBB, [&](const MachineInstr &MI) {
      return !MI.isDebugInstr() &&
             (isCallThatReturns(MI) || TII.isFrameInstr(MI) ||
              any_of(MI.operands(), std::mem_fn(&MachineOperand::isFI)));
    });
  for (const MachineBasicBlock *MBB :
       ReversePostOrderTraversal<const MachineFunction *>(&MF)) {
    bool OnEntry = any_of(MBB->predecessors(), [&](const auto *Before) {
      return HasEscaped.test(Before->getNumber());
    });
    if (OnEntry && any_of(*MBB, mayAccessFrameForLLVM))
      Needed.set(MBB->getNumber());
    HasEscaped[MBB->getNumber()] = OnEntry || Needed.test(MBB->getNumber());
  }
  return Needed;
}
