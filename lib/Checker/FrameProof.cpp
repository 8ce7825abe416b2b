#include "FrameProof.h"
#include "Messages.h"
#include "TargetFacts.h"
#include "dlhybrid/CodeGen/LLVMCompat.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/Function.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace dlhybrid::checker {
namespace {

/// Where a callee-saved register's value from the entry is, on every path.
struct CallerValue {
  bool IsInRegister = true;
  std::optional<int64_t> Address;
};

/// Addresses are relative to the stack pointer at the entry.
struct FrameState {
  int64_t StackPointer = 0;
  bool IsSigned = false;
  SmallVector<CallerValue, 20> Values;
  /// What an epilogue has given up on some path.
  SmallBitVector LostSlots;
  bool HasLostLocals = false;
  bool HasNamedLocal = false;

  /// Returns whether that changed anything.
  bool meet(const FrameState &Other) {
    bool Changed = Other.LostSlots.test(LostSlots) ||
                   Other.HasLostLocals > HasLostLocals ||
                   Other.HasNamedLocal > HasNamedLocal;
    LostSlots |= Other.LostSlots;
    HasLostLocals |= Other.HasLostLocals;
    HasNamedLocal |= Other.HasNamedLocal;
    for (auto [Mine, Theirs] : zip(Values, Other.Values)) {
      if (!Theirs.IsInRegister)
        Changed |= std::exchange(Mine.IsInRegister, false);
      if (Mine.Address != Theirs.Address)
        Changed |= std::exchange(Mine.Address, std::nullopt).has_value();
    }
    return Changed;
  }
};

bool isFrameCode(const MachineInstr &MI) {
  return MI.getFlag(MachineInstr::FrameSetup) ||
         MI.getFlag(MachineInstr::FrameDestroy);
}

bool mayReachLocal(const MachineMemOperand *Access) {
  return Access->getValue() &&
         !isa<Argument, GlobalValue>(getUnderlyingObject(Access->getValue()));
}

class FrameProver {
public:
  FrameProver(const MachineFunction &MF, const FrameSnapshot &Before);

  const MachineInstr *findUnknownMove() const;
  Error prove();

private:
  bool isUp(const FrameState &State) const {
    return State.StackPointer <= -static_cast<int64_t>(Frame.getStackSize());
  }
  std::optional<int> slotOf(const MachineMemOperand &Access) const;
  bool usesFrame(const MachineInstr &MI) const;
  Error checkUse(const MachineInstr &MI, FrameState &State) const;
  Error checkExit(const MachineInstr &MI, const FrameState &State) const;
  void move(const StackMove &Move, FrameState &State) const;
  Error step(const MachineInstr &MI, FrameState &State) const;

  const MachineFunction &MF;
  const FrameSnapshot &Before;
  const MachineFrameInfo &Frame;
  const TargetRegisterInfo &TRI;
  Register StackPointer, FramePointer;
  SmallVector<Register> CalleeSaved;
};

FrameProver::FrameProver(const MachineFunction &MF, const FrameSnapshot &Before)
    : MF(MF), Before(Before), Frame(MF.getFrameInfo()),
      TRI(*MF.getSubtarget().getRegisterInfo()),
      StackPointer(MF.getSubtarget()
                       .getTargetLowering()
                       ->getStackPointerRegisterToSaveRestore()),
      FramePointer(TRI.getFrameRegister(MF)) {
  // Under -enable-ipra, callers know what such a function leaves unsaved.
  bool MayClobber = MF.getTarget().Options.EnableIPRA &&
                    TargetFrameLowering::isSafeForNoCSROpt(MF.getFunction());
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  for (const MCPhysReg *Reg = MRI.getCalleeSavedRegs(); *Reg; ++Reg)
    if ((!MayClobber && !MRI.isReserved(*Reg)) ||
        any_of(Frame.getCalleeSavedInfo(),
               [&](const auto &Save) { return Save.getReg() == *Reg; }))
      CalleeSaved.push_back(*Reg);
}

const MachineInstr *FrameProver::findUnknownMove() const {
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB)
      if (!MI.isInlineAsm() && !describeStackMove(MI, StackPointer) &&
          any_of(MI.defs(), [&](const MachineOperand &Def) {
            return Def.isReg() && TRI.regsOverlap(Def.getReg(), StackPointer);
          }))
        return &MI;
  return nullptr;
}

std::optional<int> FrameProver::slotOf(const MachineMemOperand &Access) const {
  const auto *Object =
      dyn_cast_if_present<FixedStackPseudoSourceValue>(Access.getPseudoValue());
  if (!Object || Object->getFrameIndex() < 0 ||
      !Frame.isSpillSlotObjectIndex(Object->getFrameIndex()))
    return std::nullopt;
  return Object->getFrameIndex();
}

bool FrameProver::usesFrame(const MachineInstr &MI) const {
  return MI.isCall() ||
         any_of(MI.explicit_uses(), [&](const MachineOperand &MO) {
           return MO.isReg() && MO.getReg() &&
                  (TRI.regsOverlap(MO.getReg(), StackPointer) ||
                   TRI.regsOverlap(MO.getReg(), FramePointer));
         });
}

Error FrameProver::checkUse(const MachineInstr &MI, FrameState &State) const {
  if (!isUp(State) && usesFrame(MI))
    return faultAt(MI, "uses the frame where it is not set up");
  if (State.HasLostLocals &&
      (MI.isCall() || any_of(MI.memoperands(), mayReachLocal)))
    return faultAt(MI, "may use a local that an epilogue has given up");
  for (const MachineMemOperand *Access : MI.memoperands()) {
    std::optional<int> Slot = slotOf(*Access);
    if (Slot && Access->isLoad() && State.LostSlots[*Slot])
      return faultAt(MI, "reads a slot that an epilogue has given up");
    if (Slot && Access->isStore())
      State.LostSlots.reset(*Slot);
  }
  return Error::success();
}

Error FrameProver::checkExit(const MachineInstr &MI,
                             const FrameState &State) const {
  if (State.StackPointer)
    return faultAt(MI, "leaves the stack pointer off by " +
                           Twine(State.StackPointer));
  if (State.IsSigned)
    return faultAt(MI, "leaves with the return address signed");
  for (auto [Reg, Value] : zip(CalleeSaved, State.Values))
    if (!Value.IsInRegister)
      return faultAt(MI, "leaves without the caller's $" +
                             StringRef(TRI.getName(Reg)).lower());
  return Error::success();
}

void FrameProver::move(const StackMove &Move, FrameState &State) const {
  int64_t Address = State.StackPointer + Move.Offset;
  for (Register Moved : Move.Registers) {
    for (auto [Reg, Value] : zip(CalleeSaved, State.Values))
      if (!Move.IsStore && Moved && TRI.regsOverlap(Reg, Moved))
        Value.IsInRegister = Reg == Moved && Value.Address == Address;
      else if (Move.IsStore && Reg == Moved && Value.IsInRegister &&
               !Value.Address)
        Value.Address = Address;
      else if (Move.IsStore && Value.Address == Address)
        Value.Address.reset();
    Address += StackMove::BytesPerRegister;
  }

  bool WasUp = isUp(State);
  State.StackPointer += Move.Change;
  for (CallerValue &Value : State.Values)
    if (Value.Address && *Value.Address < State.StackPointer)
      Value.Address.reset();
  if (WasUp && !isUp(State)) {
    State.LostSlots.set();
    State.HasLostLocals |= State.HasNamedLocal;
  }
}

Error FrameProver::step(const MachineInstr &MI, FrameState &State) const {
  State.IsSigned ^= signsReturnAddress(MI);
  if (MI.isDebugInstr() || signsReturnAddress(MI))
    return Error::success();
  if (MI.isReturn())
    return checkExit(MI, State);
  std::optional<StackMove> Move = describeStackMove(MI, StackPointer);
  // LLVM merges the adjustments for a call with those of the frame.
  bool OnlyAdjusts = Move && Move->Registers.empty();
  if (!isFrameCode(MI) && !OnlyAdjusts)
    if (Error Fault = checkUse(MI, State))
      return Fault;
  if (Move) {
    move(*Move, State);
    return Error::success();
  }
  for (auto [Reg, Value] : zip(CalleeSaved, State.Values))
    if (Value.IsInRegister && MI.modifiesRegister(Reg, &TRI))
      Value.IsInRegister = false;
  return Error::success();
}

// Facts only get worse, so the loop ends and a fault on the way is a fault.
Error FrameProver::prove() {
  std::vector<std::optional<FrameState>> OnEntry(MF.getNumBlockIDs());
  FrameState Start;
  Start.Values.resize(CalleeSaved.size());
  Start.LostSlots.resize(Frame.getObjectIndexEnd());
  OnEntry[MF.front().getNumber()] = Start;
  SetVector<const MachineBasicBlock *> Pending;
  for (Pending.insert(&MF.front()); !Pending.empty();) {
    const MachineBasicBlock &MBB = *Pending.pop_back_val();
    FrameState State = OnEntry[MBB.getNumber()].value_or(Start);
    if (Before.NamesLocal.contains(&MBB)) {
      if (State.HasLostLocals)
        return faultIn(MBB, "names a local that an epilogue has given up");
      State.HasNamedLocal = true;
    }
    for (const MachineInstr &MI : MBB)
      if (Error Fault = step(MI, State))
        return Fault;
    for (const MachineBasicBlock *Next : MBB.successors()) {
      FrameState Passed = State;
      // The unwinder drops the arguments of the call that threw.
      if (Next->isEHPad() && isUp(State))
        Passed.StackPointer = -static_cast<int64_t>(Frame.getStackSize());
      std::optional<FrameState> &Known = OnEntry[Next->getNumber()];
      if (Known && Known->StackPointer != Passed.StackPointer)
        return faultIn(*Next, "is reached with two different stack pointers");
      if (Known && Known->IsSigned != Passed.IsSigned)
        return faultIn(*Next, "is reached with and without a signature");
      if (!Known)
        Known = std::move(Passed);
      else if (!Known->meet(Passed))
        continue;
      Pending.insert(Next);
    }
  }
  return Error::success();
}

/// In the others a callee may pop arguments, registers are saved in other ways,
/// or the stack pointer moves in a loop.
bool hasOrdinaryFrame(const MachineFunction &MF) {
  const Function &F = MF.getFunction();
  return MF.getTarget().getTargetTriple().isOSBinFormatELF() &&
         is_contained({CallingConv::C, CallingConv::Fast},
                      F.getCallingConv()) &&
         !MF.getTarget().Options.GuaranteedTailCallOpt && !MF.callsEHReturn() &&
         !MF.hasEHFunclets() && !F.hasFnAttribute(Attribute::Naked) &&
         !F.hasFnAttribute(Attribute::ShadowCallStack) &&
         !F.hasFnAttribute("split-stack") && !F.hasFnAttribute("probe-stack") &&
         !F.hasFnAttribute("no_caller_saved_registers") &&
         !F.getAttributes().hasAttrSomewhere(Attribute::SwiftAsync) &&
         !MF.getFrameInfo().hasVarSizedObjects() &&
         none_of(MF, [](const MachineBasicBlock &MBB) {
           return MBB.isMachineBlockAddressTaken();
         });
}

} // namespace

FrameSnapshot::FrameSnapshot(const MachineFunction &MF) {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  IsPlacedByUs = compat::isSavePoint(MF.front());
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB) {
      // The second operand is what the callee pops.
      CalleePops |= MI.getOpcode() == TII.getCallFrameDestroyOpcode() &&
                    MI.getOperand(1).getImm();
      for (const MachineOperand &MO : MI.operands())
        if (MO.isFI() && MO.getIndex() >= 0 && !MI.isDebugInstr() &&
            !Frame.isSpillSlotObjectIndex(MO.getIndex()))
          NamesLocal.insert(&MBB);
    }
}

Error proveFrame(const MachineFunction &MF, const FrameSnapshot &Before) {
  if (!Before.IsPlacedByUs && (Before.CalleePops || !hasOrdinaryFrame(MF)))
    return Error::success();
  FrameProver Prover(MF, Before);
  if (const MachineInstr *Unknown = Prover.findUnknownMove())
    return Before.IsPlacedByUs
               ? faultAt(*Unknown, "moves the stack pointer in an unknown way")
               : Error::success();
  return Prover.prove();
}

} // namespace dlhybrid::checker
