#include "Frame/FrameFlow.h"
#include "Facts/Messages.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/IR/Function.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace dlhybrid::checker {
namespace {

constexpr int64_t BytesPerSave = 8;

Register findFramePointer(const MachineFunction &MF) {
  const TargetSubtargetInfo &Target = MF.getSubtarget();
  return Target.getFrameLowering()->hasFP(MF)
             ? Target.getRegisterInfo()->getFrameRegister(MF)
             : Register();
}

SmallVector<Register> findCalleeSaved(const MachineFunction &MF) {
  // Under -enable-ipra, callers know what such a function leaves unsaved.
  bool MayClobber = MF.getTarget().Options.EnableIPRA &&
                    TargetFrameLowering::isSafeForNoCSROpt(MF.getFunction());
  const MachineRegisterInfo &MRI = MF.getRegInfo();
  SmallVector<Register> Found;
  for (const MCPhysReg *Reg = MRI.getCalleeSavedRegs(); *Reg; ++Reg)
    if ((!MayClobber &&
         (!MRI.isReserved(*Reg) || findFramePointer(MF) == *Reg)) ||
        any_of(MF.getFrameInfo().getCalleeSavedInfo(),
               [&](const auto &Save) { return Save.getReg() == *Reg; }))
      Found.push_back(*Reg);
  return Found;
}

BitVector findBlocksThatCanReturn(const MachineFunction &MF) {
  BitVector Found(MF.getNumBlockIDs());
  df_iterator_default_set<const MachineBasicBlock *> Seen;
  for (const MachineBasicBlock &MBB : MF)
    if (any_of(MBB.terminators(),
               [](const MachineInstr &MI) { return MI.isReturn(); }))
      for (const MachineBasicBlock *Before :
           inverse_depth_first_ext(&MBB, Seen))
        Found.set(Before->getNumber());
  return Found;
}

void forgetAddresses(FrameState &State, function_ref<bool(int64_t)> IsLost) {
  for (CallerValue &Value : State.Values)
    erase_if(Value.Addresses, IsLost);
  if (State.PushedFramePointer && IsLost(State.PushedFramePointer->first))
    State.PushedFramePointer.reset();
}

/// Empty if one rule of an unwind table could serve both.
StringRef describeConflict(const FrameState &A, const FrameState &B) {
  if (A.StackPointer != B.StackPointer)
    return "two different stack pointers";
  if (A.FramePointer != B.FramePointer)
    return "two different frame pointers";
  return A.Signature == B.Signature ? "" : "two different signatures";
}

/// Returns whether that changed anything.
bool meet(FrameState &Known, const FrameState &Other) {
  bool Changed = Other.LostSlots.test(Known.LostSlots) ||
                 Other.LostLocals > Known.LostLocals ||
                 Other.Locals > Known.Locals;
  Known.LostSlots |= Other.LostSlots;
  Known.LostLocals = std::max(Known.LostLocals, Other.LostLocals);
  Known.Locals = std::max(Known.Locals, Other.Locals);
  if (Known.PushedFramePointer != Other.PushedFramePointer)
    Changed |= std::exchange(Known.PushedFramePointer, {}).has_value();
  for (Register Reg : Other.Overwritten)
    if (!is_contained(Known.Overwritten, Reg)) {
      Known.Overwritten.push_back(Reg);
      Changed = true;
    }
  for (auto [Mine, Theirs] : zip(Known.Values, Other.Values)) {
    if (!Theirs.IsInRegister)
      Changed |= std::exchange(Mine.IsInRegister, false);
    size_t Count = Mine.Addresses.size();
    erase_if(Mine.Addresses, [&Kept = Theirs.Addresses](int64_t Address) {
      return !is_contained(Kept, Address);
    });
    Changed |= Mine.Addresses.size() != Count;
  }
  return Changed;
}

} // namespace

bool isFrameCode(const MachineInstr &MI) {
  // x86's __builtin_longjmp flags its loads as an epilogue's.
  return MI.getFlag(MachineInstr::FrameSetup) ||
         (MI.getFlag(MachineInstr::FrameDestroy) && !isPlainX86Load(MI));
}

const MachineInstr *findInvoke(const MachineBasicBlock &MBB) {
  if (MBB.hasEHPadSuccessor())
    for (const MachineInstr &MI : reverse(MBB))
      if (MI.isCall() && !MI.isReturn())
        return &MI;
  return nullptr;
}

FrameFlow::FrameFlow(const MachineFunction &MF, const LocalUses &Uses)
    : MF(MF), TRI(*MF.getSubtarget().getRegisterInfo()),
      StackPointer(MF.getSubtarget()
                       .getTargetLowering()
                       ->getStackPointerRegisterToSaveRestore()),
      FramePointer(findFramePointer(MF)),
      Top(MF.getSubtarget().getFrameLowering()->getOffsetOfLocalArea()),
      Bottom(Top - static_cast<int64_t>(MF.getFrameInfo().getStackSize())),
      CalleeSaved(findCalleeSaved(MF)), Uses(Uses), RedZone(redZoneBytes(MF)),
      BytesInRedZone(frameBytesInRedZone(MF)),
      CanReturn(findBlocksThatCanReturn(MF)), IsPending(MF.getNumBlockIDs()),
      IsExcused(MF.getNumBlockIDs()), OnEntry(MF.getNumBlockIDs()) {}

std::string FrameFlow::nameOf(Register Reg) const {
  return "$" + StringRef(TRI.getName(Reg)).lower();
}

std::optional<int> FrameFlow::slotOf(const MachineMemOperand &Access) const {
  const auto *Object =
      dyn_cast_if_present<FixedStackPseudoSourceValue>(Access.getPseudoValue());
  if (!Object || Object->getFrameIndex() < 0 ||
      !MF.getFrameInfo().isSpillSlotObjectIndex(Object->getFrameIndex()))
    return std::nullopt;
  return Object->getFrameIndex();
}

bool FrameFlow::holdsCallerValue(Register Reg, const FrameState &State) const {
  for (auto [Saved, Value] : zip(CalleeSaved, State.Values))
    if (Value.IsInRegister && TRI.regsOverlap(Saved, Reg))
      return true;
  return false;
}

// Calls and assembly leave the stack pointer as they found it.
bool FrameFlow::writes(const MachineInstr &MI, Register Pointer) const {
  return Pointer && !MI.isMetaInstruction() && !MI.isCall() && !MI.isReturn() &&
         !MI.isInlineAsm() && MI.modifiesRegister(Pointer, &TRI);
}

bool FrameFlow::isUnknownMove(const MachineInstr &MI) const {
  if (!writes(MI, StackPointer) && !writes(MI, FramePointer))
    return false;
  if (std::optional<PointerStep> Step = describePointerStep(MI))
    return Step->From != StackPointer &&
           (!FramePointer || Step->From != FramePointer);
  return !describeStackAccess(MI, StackPointer);
}

void FrameFlow::access(const StackAccess &Access, FrameState &State) const {
  int64_t Address = State.StackPointer + Access.Offset;
  for (Register Moved : Access.Registers) {
    if (Access.IsStore)
      forgetAddresses(State, [&](int64_t Other) {
        return Other < Address + Access.BytesEach &&
               Address < Other + BytesPerSave;
      });
    for (auto [Reg, Value] : zip(CalleeSaved, State.Values))
      if (Access.IsStore && Reg == Moved && Value.IsInRegister)
        Value.Addresses.push_back(Address);
      else if (!Access.IsStore && Moved && TRI.regsOverlap(Reg, Moved))
        Value.IsInRegister =
            Reg == Moved && is_contained(Value.Addresses, Address);
    if (Moved && Moved == FramePointer) {
      auto &Pushed = State.PushedFramePointer;
      if (Access.IsStore && State.FramePointer)
        Pushed = {Address, *State.FramePointer};
      else if (!Access.IsStore && Pushed && Pushed->first == Address)
        State.FramePointer = Pushed->second;
      else if (!Access.IsStore)
        State.FramePointer.reset();
    }
    Address += Access.BytesEach;
  }
  State.StackPointer += Access.Change;
}

void FrameFlow::compute(const MachineInstr &MI, FrameState &State) const {
  for (auto [Reg, Value] : zip(CalleeSaved, State.Values))
    if (Value.IsInRegister && MI.modifiesRegister(Reg, &TRI))
      Value.IsInRegister = false;
  if (MI.isCall())
    forgetAddresses(State,
                    [&](int64_t Each) { return Each < State.StackPointer; });

  std::optional<int64_t> Result;
  if (std::optional<PointerStep> Step = describePointerStep(MI)) {
    if (Step->From == StackPointer)
      Result = State.StackPointer + Step->Bytes;
    else if (Step->From == FramePointer && State.FramePointer)
      Result = *State.FramePointer + Step->Bytes;
  }
  // Without objects of a variable size, all that the program itself can put
  // back in the stack pointer is what it was.
  if (writes(MI, StackPointer))
    State.StackPointer = Result.value_or(Bottom);
  else if (writes(MI, FramePointer) && Result)
    State.FramePointer = Result;
  else if (writes(MI, FramePointer))
    State.IsAbandoned = true;
  else if (FramePointer && MI.modifiesRegister(FramePointer, &TRI))
    State.FramePointer.reset();
}

void FrameFlow::noteWrites(const MachineInstr &MI, FrameState &State) const {
  erase_if(State.Overwritten,
           [&](Register Reg) { return MI.modifiesRegister(Reg, &TRI); });
  if (!isFrameCode(MI) || MI.isMetaInstruction())
    return;
  // A restore may have been paired with one of the program's loads.
  for (const MachineOperand &Def : MI.all_defs())
    if (Register Reg = Def.getReg();
        Reg && !MF.getRegInfo().isReserved(Reg) &&
        (MI.memoperands_empty() || holdsCallerValue(Reg, State)))
      State.Overwritten.push_back(Reg);
}

void FrameFlow::apply(const MachineInstr &MI, FrameState &State) const {
  if (MI.isDebugInstr() || MI.isReturn())
    return;
  if (std::optional<Signing> Sign = describeSigning(MI)) {
    State.Signature = Sign->Adds ? Sign->Key : SigningKey::None;
    for (auto [Reg, Value] : zip(CalleeSaved, State.Values))
      if (Reg == TRI.getRARegister())
        Value.Addresses.clear();
    return;
  }
  bool WasUp = isUp(State);
  if (std::optional<StackAccess> Access = describeStackAccess(MI, StackPointer))
    access(*Access, State);
  else if (!MI.isMetaInstruction())
    compute(MI, State);
  noteWrites(MI, State);
  forgetAddresses(
      State, [&](int64_t Each) { return Each < State.StackPointer - RedZone; });
  for (const MachineMemOperand *Access : MI.memoperands())
    if (std::optional<int> Slot = slotOf(*Access); Slot && Access->isStore())
      State.LostSlots.reset(*Slot);
  if (WasUp && !isUp(State)) {
    State.LostSlots.set();
    State.LostLocals = std::max(State.LostLocals, State.Locals);
  }
}

Error FrameFlow::passOn(const MachineBasicBlock &MBB, bool ExcusesDeadEnds) {
  std::optional<FrameState> AtEnd = stateAt(MBB), AtThrow;
  if (!AtEnd)
    return Error::success();
  AtEnd->Locals = std::max(AtEnd->Locals, Uses.lookup(&MBB));
  const MachineInstr *Invoke = findInvoke(MBB);
  for (const MachineInstr &MI : MBB) {
    apply(MI, *AtEnd);
    if (&MI != Invoke)
      continue;
    // The unwinder drops the arguments of the call that threw.
    AtThrow = *AtEnd;
    AtThrow->StackPointer = std::max(AtThrow->StackPointer, Bottom);
  }
  if (AtEnd->IsAbandoned)
    return Error::success();
  for (const MachineBasicBlock *Next : MBB.successors()) {
    const FrameState &Passed = Next->isEHPad() && AtThrow ? *AtThrow : *AtEnd;
    std::optional<FrameState> &Known = OnEntry[Next->getNumber()];
    StringRef Conflict = Known ? describeConflict(*Known, Passed) : "";
    if (!Conflict.empty() && (!ExcusesDeadEnds || canReturnFrom(*Next)))
      return faultIn(*Next, "is reached with " + Conflict);
    if (!Conflict.empty() || IsExcused[Next->getNumber()]) {
      IsExcused.set(Next->getNumber());
      Known.reset();
    } else if (!Known) {
      Known = Passed;
      IsPending.set(Next->getNumber());
    } else if (meet(*Known, Passed)) {
      IsPending.set(Next->getNumber());
    }
  }
  return Error::success();
}

// Facts only get worse, so the loop ends.
Error FrameFlow::solve(bool ExcusesDeadEnds) {
  FrameState &Start = OnEntry[MF.front().getNumber()].emplace();
  Start.StackPointer = Top;
  Start.Values.resize(CalleeSaved.size());
  Start.LostSlots.resize(MF.getFrameInfo().getObjectIndexEnd());
  ReversePostOrderTraversal<const MachineFunction *> Order(&MF);
  for (IsPending.set(MF.front().getNumber()); IsPending.any();)
    for (const MachineBasicBlock *MBB : Order)
      if (IsPending[MBB->getNumber()]) {
        IsPending.reset(MBB->getNumber());
        if (Error Fault = passOn(*MBB, ExcusesDeadEnds))
          return Fault;
      }
  return Error::success();
}

} // namespace dlhybrid::checker
