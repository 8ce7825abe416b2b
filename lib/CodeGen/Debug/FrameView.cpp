#include "Debug/FrameView.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetFrameLowering.h"

using namespace dlhybrid;
using namespace llvm;

static std::optional<FrameStates> tryToFollow(const MachineFunction &MF) {
  if (MF.getFrameInfo().hasVarSizedObjects() ||
      MF.getSubtarget().getRegisterInfo()->hasStackRealignment(MF))
    return std::nullopt;
  return expectedToOptional(FrameStates::follow(MF));
}

FrameView::FrameView(const MachineFunction &MF) : States(tryToFollow(MF)) {
  if (!States ||
      MF.getSubtarget().getFrameLowering()->getDwarfFrameBase(MF).Kind !=
          TargetFrameLowering::DwarfFrameBase::CFA)
    return;
  for (const MachineBasicBlock &MBB : MF) {
    enter(MBB);
    for (const MachineInstr &MI : MBB.instrs()) {
      if (Now.StackDepth != States->FullDepth)
        OffBase.insert(&MI);
      step(MI);
    }
  }
}

void FrameView::enter(const MachineBasicBlock &MBB) {
  if (States) {
    Now = States->onEntry(MBB).value_or(States->AtEntry);
    return;
  }
  PrologueEnd = nullptr;
  IsInEpilogue = false;
  for (const MachineInstr &MI : MBB.instrs())
    if (MI.getFlag(MachineInstr::FrameSetup) && !MI.isMetaInstruction())
      PrologueEnd = &MI;
}

void FrameView::step(const MachineInstr &MI) {
  if (States)
    States->step(MI, Now);
  if (&MI == PrologueEnd)
    PrologueEnd = nullptr;
  IsInEpilogue |=
      MI.getFlag(MachineInstr::FrameDestroy) && !MI.isMetaInstruction();
}

// A whole frame may reach into the red zone.
int64_t FrameView::lowestOffset() const {
  return States && Now.StackDepth < States->FullDepth ? -Now.StackDepth
                                                      : INT64_MIN;
}

std::optional<std::pair<Register, int64_t>>
FrameView::addressOf(const Places::Object &Near, int64_t Offset) const {
  if (States && Now.FrameDepth)
    return {{States->FramePointer, Offset + *Now.FrameDepth}};
  if (States)
    return {{States->StackPointer, Offset + Now.StackDepth}};
  if (PrologueEnd || IsInEpilogue)
    return std::nullopt;
  return {{Near.Base, Offset - Near.Offset + Near.FromBase}};
}
