#include "Values/FrameReach.h"
#include "Facts/Messages.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace dlhybrid::checker {

static bool loadsReservedRegister(const MachineInstr &MI) {
  return MI.mayLoad() && !MI.isInlineAsm() &&
         any_of(MI.defs(), [&](const MachineOperand &Def) {
           return Def.isReg() && Def.getReg() &&
                  MI.getMF()->getRegInfo().isReserved(Def.getReg());
         });
}

static bool restoresBasePointer(const MachineInstr &MI) {
  return MI.getFlag(MachineInstr::FrameSetup) && loadsReservedRegister(MI);
}

Error checkFrameReach(const MachineBasicBlock &MBB, const Snapshot &Before) {
  bool LeavesFunction =
      MBB.succ_empty() && any_of(MBB.terminators(), [](const MachineInstr &MI) {
        return MI.isIndirectBranch();
      });
  bool IsOutOfReach =
      MBB.isMachineBlockAddressTaken() && any_of(MBB, restoresBasePointer);
  if (!LeavesFunction && !IsOutOfReach)
    return Error::success();
  const MachineInstr *Late = nullptr;
  for (const MachineInstr &MI : MBB) {
    if (IsOutOfReach && !Late && !MI.isDebugInstr() && Before.findSpillSlot(MI))
      Late = &MI;
    // A call needs a stack, so what was loaded before it was this function's
    // own.
    if (MI.isCall())
      std::tie(IsOutOfReach, Late) = std::pair(false, nullptr);
    else if (restoresBasePointer(MI) && Late)
      break;
    else if (loadsReservedRegister(MI))
      IsOutOfReach = LeavesFunction && !restoresBasePointer(MI);
  }
  return Late ? faultAt(*Late, "uses a slot while the frame is out of reach")
              : Error::success();
}

} // namespace dlhybrid::checker
