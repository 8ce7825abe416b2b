#include "Frame/DeadEnds.h"

using namespace dlhybrid;
using namespace llvm;

void dlhybrid::markDeadEnds(MachineFunction &MF, const FrameStates &States) {
  const TargetInstrInfo &TII = *MF.getSubtarget().getInstrInfo();
  for (MachineBasicBlock &MBB : MF) {
    std::optional<FrameState> State = States.onEntry(MBB);
    if (!State || !isDeadEnd(MBB))
      continue;
    for (const MachineInstr &MI : MBB)
      States.step(MI, *State);
    SmallVector<Register> Unsaved;
    for (auto [Reg, Value] : zip(States.Saved, State->Values))
      if (!Value.SlotDepth)
        Unsaved.push_back(Reg);
    // The usual frame differs from the others by having no mark.
    if (Unsaved.empty() && State->StackDepth == States.FullDepth)
      continue;
    // Schedulers move nothing past a write of the stack pointer. The uses keep
    // the caller's values for a crash handler.
    MachineInstrBuilder Mark =
        BuildMI(&MBB, DebugLoc(), TII.get(TargetOpcode::FAKE_USE))
            .addImm(State->StackDepth)
            .addReg(States.StackPointer, RegState::ImplicitDefine);
    for (Register Reg : Unsaved)
      Mark.addReg(Reg, RegState::Implicit);
  }
}

void dlhybrid::unmarkDeadEnds(MachineFunction &MF) {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (MI.isFakeUse() && MI.getNumOperands() > 1 && MI.getOperand(0).isImm())
        MI.eraseFromParent();
}
