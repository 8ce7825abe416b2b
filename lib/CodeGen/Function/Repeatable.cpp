#include "Function/Repeatable.h"
#include "Target/TargetTraits.h"

#include "dlhybrid/CodeGen/LLVMCompat.h"

using namespace dlhybrid;
using namespace llvm;

static bool setsAllOf(const MachineInstr &Def, Register Reg) {
  return !Def.isBundled() && !Def.isImplicitDef() && Def.getNumOperands() &&
         Def.getOperand(0).isReg() && Def.getOperand(0).isDef() &&
         Def.getOperand(0).getReg() == Reg && !Def.readsVirtualRegister(Reg);
}

Register dlhybrid::findInput(const MachineInstr &MI) {
  for (const MachineOperand &MO : MI.all_uses())
    if (MO.getReg().isVirtual())
      return MO.getReg();
  return {};
}

// The stack pointer moves with the frame, though no instruction writes it yet.
bool dlhybrid::isPure(const FunctionContext &Context, const MachineInstr &Def,
                      Register Reg) {
  auto IsSteady = [&](const MachineOperand &MO) {
    return !MO.getReg().isPhysical() ||
           MO.getReg() == Context.TRI.getProgramCounter() ||
           Context.TRI.isConstantPhysReg(MO.getReg());
  };
  bool MemoryMayChange = true;
  return setsAllOf(Def, Reg) && range_size(Def.all_defs()) == 1 &&
         (Def.isCopy() || isTargetSpecificOpcode(Def.getOpcode())) &&
         !Def.getOperand(0).isEarlyClobber() && !Def.isNotDuplicable() &&
         Def.isSafeToMove(MemoryMayChange) &&
         all_of(Def.all_uses(), IsSteady) &&
         Context.Target.hasOneMode(Context.MF);
}

bool dlhybrid::isRepeatable(const FunctionContext &Context,
                            const MachineInstr &Def, Register Reg) {
  if (!setsAllOf(Def, Reg))
    return false;
  if (Def.isFullCopy() && Def.getNumOperands() == 2)
    return Def.getOperand(1).getReg().isPhysical() &&
           Context.TRI.isConstantPhysReg(Def.getOperand(1).getReg());
  // AArch64 offers to repeat no load, not even that of a stack argument.
  if (!compat::isRematerializable(Context.TII, Def))
    return Def.mayLoad() && !findInput(Def) && isPure(Context, Def, Reg);
  // Targets keep the flags safe when they repeat an instruction, and no more.
  for (const MachineOperand &MO : Def.all_defs())
    if (MO.getReg() != Reg && (MO.getReg().isVirtual() || !MO.isDead() ||
                               Context.TRI.isInAllocatableClass(MO.getReg())))
      return false;
  return all_of(Def.all_uses(), [&](const MachineOperand &MO) {
    return !MO.getReg().isPhysical() || MO.isUndef() ||
           Context.MRI.isConstantPhysReg(MO.getReg());
  });
}
