// LLVM's coalescer drops a DBG_VALUE whose register has died, depending on the
// order in which it joins copies. So while the code is in SSA form, a DBG_VALUE
// after a copy that is its register's only use is given the copy's result.
#include "Debug/DebugValues.h"

#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

bool isOnlyUseOfSource(const MachineInstr &MI, const MachineRegisterInfo &MRI) {
  return MI.isFullCopy() && MI.getOperand(0).getReg().isVirtual() &&
         MI.getOperand(1).getReg().isVirtual() &&
         MRI.hasOneNonDBGUse(MI.getOperand(1).getReg());
}

void forwardThroughCopies(MachineBasicBlock &Block) {
  const MachineRegisterInfo &MRI = Block.getParent()->getRegInfo();
  SmallDenseMap<Register, Register> Heirs;
  for (MachineInstr &MI : Block) {
    if (isOnlyUseOfSource(MI, MRI))
      Heirs[MI.getOperand(1).getReg()] = MI.getOperand(0).getReg();
    if (!MI.isDebugValue())
      continue;
    for (MachineOperand &MO : MI.debug_operands())
      if (MO.isReg() && !MO.getSubReg())
        if (Register Heir = Heirs.lookup(MO.getReg()))
          MO.setReg(Heir);
  }
}

bool forwardDebugValues(MachineFunction &MF) {
  if (!usesDebugValues(MF) || !MF.getRegInfo().isSSA())
    return false;
  for_each(MF, forwardThroughCopies);
  return true;
}

} // namespace

char &dlhybrid::DebugForwardingID = definePass<forwardDebugValues>(
    "dlhybrid-forward-debug-values", "Follow copies with debug values");
