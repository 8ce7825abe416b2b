#include "Frame/FrameStates.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/Target/TargetMachine.h"

using namespace dlhybrid;
using namespace llvm;

static bool keepsEveryValue(const FrameState &State) {
  return all_of(State.Values, [](const FrameState::CallerValue &Value) {
    return Value.IsInRegister || Value.SlotDepth;
  });
}

/// Leaves in Known what is true of both. Fails if no unwind rule fits both.
static bool meet(FrameState &Known, const FrameState &Other) {
  if (Known.FrameDepth != Other.FrameDepth)
    Known.FrameDepth.reset();
  for (auto [Mine, Theirs] : zip(Known.Values, Other.Values)) {
    Mine.IsInRegister &= Theirs.IsInRegister;
    if (Mine.SlotDepth != Theirs.SlotDepth)
      Mine.SlotDepth.reset();
  }
  return Known.StackDepth == Other.StackDepth &&
         Known.IsSigned == Other.IsSigned && keepsEveryValue(Known);
}

FrameStepper::FrameStepper(const MachineFunction &MF)
    : StackPointer(MF.getSubtarget()
                       .getTargetLowering()
                       ->getStackPointerRegisterToSaveRestore()),
      Target(*findTraits(MF.getTarget().getTargetTriple())),
      TRI(*MF.getSubtarget().getRegisterInfo()), Watched(TRI.getNumRegs()) {
  const TargetFrameLowering &Lowering = *MF.getSubtarget().getFrameLowering();
  if (Lowering.hasFP(MF)) {
    FramePointer = TRI.getFrameRegister(MF);
    Saved.push_back(FramePointer);
  }
  for (const CalleeSavedInfo &Save : MF.getFrameInfo().getCalleeSavedInfo())
    if (Register Reg = Save.getReg(); Reg != FramePointer)
      Saved.push_back(Reg);
  auto Watch = [&](Register Reg) {
    for (MCRegAliasIterator Alias(Reg, &TRI, true); Alias.isValid(); ++Alias)
      Watched.set((*Alias).id());
  };
  Watch(StackPointer);
  for_each(Saved, Watch);

  AtEntry.StackDepth = -Lowering.getOffsetOfLocalArea();
  AtEntry.Values.resize(Saved.size());
  FullDepth = AtEntry.StackDepth + MF.getFrameInfo().getStackSize();
}

// Calls and assembly leave the stack pointer as they found it.
bool FrameStepper::overwrite(const MachineInstr &MI, FrameState &State) const {
  for (auto [Reg, Value] : zip(Saved, State.Values))
    if (MI.modifiesRegister(Reg, &TRI)) {
      if (Reg == FramePointer)
        return false;
      Value.IsInRegister = false;
    }
  return mayUnwindAt(MI) || !MI.definesRegister(StackPointer, &TRI);
}

bool FrameStepper::apply(const MachineInstr &MI, const StackEffect &Effect,
                         FrameState &State) const {
  for (auto [Reg, Value] : zip(Saved, State.Values)) {
    const Register *Moved = find(Effect.Moved, Reg);
    std::optional<int64_t> Depth;
    if (Moved != Effect.Moved.end())
      Depth = State.StackDepth - Effect.Offset -
              StackEffect::BytesPerRegister * (Moved - Effect.Moved.begin());
    if (!MI.definesRegister(Reg, &TRI)) {
      if (Value.IsInRegister && !Value.SlotDepth)
        Value.SlotDepth = Depth;
      continue;
    }
    Value.IsInRegister = Depth && Depth == Value.SlotDepth;
    if (Value.IsInRegister)
      Value.SlotDepth.reset();
    if (Reg != FramePointer)
      continue;
    if (Effect.Pointer == FramePointer)
      State.FrameDepth = State.StackDepth - Effect.Added;
    else if (Value.IsInRegister)
      State.FrameDepth.reset();
    else
      return false;
  }
  if (Effect.Pointer != StackPointer)
    return !MI.definesRegister(StackPointer, &TRI);
  State.StackDepth -= Effect.Added;
  for (FrameState::CallerValue &Value : State.Values)
    if (Value.SlotDepth > State.StackDepth)
      Value.SlotDepth.reset();
  return true;
}

bool FrameStepper::step(const MachineInstr &MI, FrameState &State) const {
  auto Matters = [&](const MachineOperand &MO) {
    return MO.isRegMask() || (MO.isReg() && Watched[MO.getReg().id()]);
  };
  if (MI.isMetaInstruction() || MI.isBundle() || MI.isReturn() ||
      none_of(MI.operands(), Matters))
    return true;
  std::optional<StackEffect> Effect;
  if (MI.readsRegister(StackPointer, nullptr))
    Effect = Target.stackEffectOf(MI, StackPointer);
  if (Effect && Effect->FlipsSignature) {
    State.IsSigned = !State.IsSigned;
    return true;
  }
  return (Effect ? apply(MI, *Effect, State) : overwrite(MI, State)) &&
         keepsEveryValue(State);
}

// What is known of a block only shrinks, so the loop ends.
Expected<FrameStates> FrameStates::follow(const MachineFunction &MF) {
  FrameStates States(MF);
  States.OnEntry[MF.front().getNumber()] = States.AtEntry;
  SetVector<const MachineBasicBlock *> Pending;
  for (Pending.insert(&MF.front()); !Pending.empty();) {
    const MachineBasicBlock &MBB = *Pending.pop_back_val();
    FrameState State = States.onEntry(MBB).value_or(States.AtEntry);
    std::optional<FrameState> AtCall;
    for (const MachineInstr &MI : MBB.instrs()) {
      if (!States.step(MI, State))
        return createStringError("the frame is lost at " + opcodeNameOf(MI) +
                                 " in block " + Twine(MBB.getNumber()));
      if (mayUnwindAt(MI))
        AtCall = State;
    }
    // The unwinder drops the arguments of the call that threw.
    FrameState Thrown = AtCall.value_or(State);
    Thrown.StackDepth = States.FullDepth;
    for (const MachineBasicBlock *Next : MBB.successors()) {
      const FrameState &Passed = Next->isEHPad() ? Thrown : State;
      std::optional<FrameState> &Known = States.OnEntry[Next->getNumber()];
      FrameState Met = Known.value_or(Passed);
      if (!meet(Met, Passed))
        return createStringError("paths reach block " +
                                 Twine(Next->getNumber()) +
                                 " with different frames");
      if (Known == Met)
        continue;
      Known = std::move(Met);
      Pending.insert(Next);
    }
  }
  return States;
}
