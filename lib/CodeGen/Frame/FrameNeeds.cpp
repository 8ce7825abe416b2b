#include "Frame/FrameNeeds.h"

#include "llvm/ADT/SetVector.h"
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

/// Marks all that the steps lead to from these blocks, and those blocks too.
template <typename Steps>
BitVector closure(const MachineFunction &MF, ConstBlockList Pending,
                  Steps From) {
  BitVector Marked(MF.getNumBlockIDs());
  while (!Pending.empty()) {
    const MachineBasicBlock *MBB = Pending.pop_back_val();
    if (Marked[MBB->getNumber()])
      continue;
    Marked.set(MBB->getNumber());
    append_range(Pending, From(*MBB));
  }
  return Marked;
}

bool mayPointAtLocal(const MachineMemOperand *Access) {
  if (const PseudoSourceValue *Pseudo = Access->getPseudoValue())
    return !Pseudo->isJumpTable() && !Pseudo->isConstantPool() &&
           !Pseudo->isGOT();
  const Value *Base =
      Access->getValue() ? getUnderlyingObject(Access->getValue()) : nullptr;
  if (const auto *Parameter = dyn_cast_or_null<Argument>(Base))
    return Parameter->hasPassPointeeByValueCopyAttr();
  return !isa_and_nonnull<GlobalValue>(Base);
}

bool isCallThatReturns(const MachineInstr &MI) {
  return MI.isCall() && !MI.isReturn();
}

class FrameNeeds {
public:
  explicit FrameNeeds(const MachineFunction &MF);

  void markUses();
  void markLiveLocals();
  void markLiveSlots();

  BitVector Needed;

private:
  /// The most bytes of each spill slot that may be read before they are
  /// written. Slot coloring gives one slot to values of several sizes.
  using LiveBytes = SmallDenseMap<int, uint64_t>;

  bool usesFrame(const MachineInstr &MI) const;
  bool isSlot(const MachineOperand &MO) const {
    return MO.isFI() && MO.getIndex() >= 0 &&
           Frame.isSpillSlotObjectIndex(MO.getIndex());
  }
  bool namesLocal(const MachineInstr &MI) const;
  bool mayTouchLocal(const MachineInstr &MI) const;
  void stepBack(const MachineInstr &MI, LiveBytes &Live) const;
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
    if (MBB.isEHPad() || MBB.isInlineAsmBrIndirectTarget() ||
        MBB.getCallFrameSize() || any_of(MBB.liveins(), [&](const auto &Live) {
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
           return MO.isFI() && !isSlot(MO) &&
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

// Once a local has been named, any pointer may point at it.
void FrameNeeds::markLiveLocals() {
  ConstBlockList Naming, Touching;
  for (const MachineBasicBlock &MBB : MF)
    if (Needed[MBB.getNumber()] &&
        any_of(MBB, [&](const MachineInstr &MI) { return namesLocal(MI); }))
      Naming.push_back(&MBB);
  BitVector Between =
      closure(MF, Naming, [](auto &MBB) { return MBB.successors(); });
  for (const MachineBasicBlock &MBB : MF)
    if (Between[MBB.getNumber()] &&
        any_of(MBB, [&](const MachineInstr &MI) { return mayTouchLocal(MI); }))
      Touching.push_back(&MBB);
  Between &=
      closure(MF, Touching, [](auto &MBB) { return MBB.predecessors(); });
  Needed |= Between;
}

void FrameNeeds::stepBack(const MachineInstr &MI, LiveBytes &Live) const {
  for (const MachineOperand &MO : MI.operands()) {
    if (!isSlot(MO))
      continue;
    int Slot = MO.getIndex();
    const MachineMemOperand *Access =
        MI.hasOneMemOperand() ? MI.memoperands().front() : nullptr;
    const auto *Named = dyn_cast_if_present<FixedStackPseudoSourceValue>(
        Access ? Access->getPseudoValue() : nullptr);
    bool IsExact = Named && Named->getFrameIndex() == Slot &&
                   !Access->getOffset() && Access->getSize().isPrecise();
    uint64_t Bytes = IsExact ? Access->getSize().getValue().getFixedValue()
                             : Frame.getObjectSize(Slot);
    if (!IsExact || MI.mayLoad() || !MI.mayStore())
      Live[Slot] = std::max(Live[Slot], Bytes);
    else if (Live.lookup(Slot) <= Bytes)
      Live.erase(Slot);
  }
}

void FrameNeeds::markLiveSlots() {
  std::vector<LiveBytes> LiveOut(MF.getNumBlockIDs());
  SetVector<const MachineBasicBlock *> Pending;
  for (const MachineBasicBlock &MBB : MF)
    if (Needed[MBB.getNumber()])
      Pending.insert(&MBB);
  // Sets only grow. A slot that is live at the entry settles the matter.
  while (!Pending.empty() && !Needed[MF.front().getNumber()]) {
    const MachineBasicBlock &MBB = *Pending.pop_back_val();
    LiveBytes Live = LiveOut[MBB.getNumber()];
    for (const MachineInstr &MI : reverse(MBB))
      if (!MI.isDebugInstr())
        stepBack(MI, Live);
    if (Live.empty())
      continue;
    markWithPredecessors(MBB);
    for (const MachineBasicBlock *Before : MBB.predecessors())
      for (auto [Slot, Bytes] : Live)
        if (uint64_t &Known = LiveOut[Before->getNumber()][Slot];
            Known < Bytes) {
          Known = Bytes;
          Pending.insert(Before);
        }
  }
}

} // namespace

BitVector dlhybrid::findBlocksThatNeedFrame(const MachineFunction &MF) {
  FrameNeeds Needs(MF);
  Needs.markUses();
  if (Needs.Needed[MF.front().getNumber()])
    return BitVector(MF.getNumBlockIDs(), true);
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  auto Objects = seq(Frame.getObjectIndexBegin(), Frame.getObjectIndexEnd());
  auto IsSlot = [&](int Index) {
    return Index >= 0 && Frame.isSpillSlotObjectIndex(Index);
  };
  if (!all_of(Objects, IsSlot))
    Needs.markLiveLocals();
  if (any_of(Objects, IsSlot))
    Needs.markLiveSlots();
  return std::move(Needs.Needed);
}
