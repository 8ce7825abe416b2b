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

static const MachineInstr *findLast(const MachineBasicBlock &MBB,
                                    MachineInstr::MIFlag Flag) {
  for (const MachineInstr &MI : reverse(MBB.instrs()))
    if (MI.getFlag(Flag) && !MI.isMetaInstruction())
      return &MI;
  return nullptr;
}

void FrameView::findBlocksOutsideFrame(const MachineFunction &MF) {
  if (!MF.getFrameInfo().getStackSize())
    return;
  SmallVector<const MachineBasicBlock *> Pending{&MF.front()};
  for (const MachineBasicBlock &MBB : MF)
    if (findLast(MBB, MachineInstr::FrameDestroy))
      append_range(Pending, MBB.successors());
  while (!Pending.empty()) {
    const MachineBasicBlock &MBB = *Pending.pop_back_val();
    if (StartsOutside.insert(&MBB).second &&
        !findLast(MBB, MachineInstr::FrameSetup))
      append_range(Pending, MBB.successors());
  }
  IsShrinkWrapped = StartsOutside.size() > 1;
}

FrameView::FrameView(const MachineFunction &MF) : States(tryToFollow(MF)) {
  if (!States)
    findBlocksOutsideFrame(MF);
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
  PrologueEnd = findLast(MBB, MachineInstr::FrameSetup);
  IsOutside = PrologueEnd || StartsOutside.contains(&MBB);
}

void FrameView::step(const MachineInstr &MI) {
  if (States)
    States->step(MI, Now);
  IsOutside &= &MI != PrologueEnd;
  IsOutside |=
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
  if (IsOutside)
    return std::nullopt;
  return {{Near.Base, Offset - Near.Offset + Near.FromBase}};
}
