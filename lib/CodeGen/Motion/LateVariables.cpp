#include "Motion/LateVariables.h"

#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace dlhybrid;
using namespace llvm;

using Resident = MachineFunction::VariableDbgInfo;

static void forgetEarlyMentions(const FunctionContext &Context, int Local,
                                const MachineInstr &LastStore) {
  auto NamesLocal = [&](const MachineOperand &MO) {
    return MO.isFI() && MO.getIndex() == Local;
  };
  for (MachineBasicBlock &MBB : Context.MF) {
    if (Context.Dominators.properlyDominates(LastStore.getParent(), &MBB))
      continue;
    for (MachineInstr &MI : MBB) {
      if (&MI == &LastStore)
        break;
      if (MI.isDebugValue() && any_of(MI.debug_operands(), NamesLocal))
        for (MachineOperand &MO : MI.debug_operands())
          MO.ChangeToRegister(Register(), /*isDef=*/false);
    }
  }
}

/// The register that holds all of the variable, if the store has one.
static Register findStored(const FunctionContext &Context,
                           const MachineInstr &Store, const Resident &Info) {
  int Slot = 0;
  Register Reg = Context.TII.isStoreToStackSlot(Store, Slot);
  uint64_t Bits = Info.Var->getSizeInBits().value_or(0);
  bool IsWhole = Reg.isVirtual() && !Info.Expr->getNumElements() &&
                 !Store.findRegisterUseOperand(Reg, nullptr)->getSubReg() &&
                 Context.TRI.getRegSizeInBits(Reg, Context.MRI) ==
                     TypeSize::getFixed(Bits) &&
                 Store.hasOneMemOperand() &&
                 Store.memoperands().front()->getSizeInBits() == Bits;
  return IsWhole ? Reg : Register();
}

static std::optional<MachineOperand> referTo(const FunctionContext &Context,
                                             Register Reg) {
  MachineOperand *Result = Context.MRI.getOneDef(Reg);
  if (!Result || Result->getSubReg())
    return std::nullopt;
  MachineInstr &Def = *Result->getParent();
  if (!Def.isCopyLike())
    return MachineOperand::CreateDbgInstrRef(Def.getDebugInstrNum(),
                                             Result->getOperandNo());
  // A copy will vanish, so the reference is to the register that it reads.
  if (!Def.isCopy() || !Def.getOperand(1).getReg().isPhysical())
    return std::nullopt;
  unsigned Number = Context.MF.getNewDebugInstrNum();
  BuildMI(*Def.getParent(), Def, DebugLoc(),
          Context.TII.get(TargetOpcode::DBG_PHI))
      .addReg(Def.getOperand(1).getReg())
      .addImm(Number);
  return MachineOperand::CreateDbgInstrRef(Number, 0);
}

static void assign(const FunctionContext &Context, const Resident &Info,
                   Register Reg, MachineInstr &Place) {
  if (!Context.MF.useDebugInstrRef())
    BuildMI(*Place.getParent(), Place, Info.Loc,
            Context.TII.get(TargetOpcode::DBG_VALUE), /*IsIndirect=*/false, Reg,
            Info.Var, Info.Expr);
  else if (std::optional<MachineOperand> Reference = referTo(Context, Reg))
    BuildMI(*Place.getParent(), Place, Info.Loc,
            Context.TII.get(TargetOpcode::DBG_INSTR_REF), /*IsIndirect=*/false,
            *Reference, Info.Var,
            DIExpression::convertToVariadicExpression(Info.Expr));
}

void dlhybrid::describeLateLocal(const FunctionContext &Context, int Local,
                                 ArrayRef<MachineInstr *> Stores,
                                 MachineInstr *OldPlace) {
  MachineInstr &Last = *Stores.back();
  forgetEarlyMentions(Context, Local, Last);
  erase_if(Context.MF.getVariableDbgInfo(), [&](const Resident &Info) {
    if (!Info.Var || !Info.inStackSlot() || Info.getStackSlot() != Local)
      return false;
    BuildMI(*Last.getParent(), std::next(Last.getIterator()), Info.Loc,
            Context.TII.get(TargetOpcode::DBG_VALUE), /*IsIndirect=*/true,
            MachineOperand::CreateFI(Local), Info.Var, Info.Expr);
    if (Stores.size() == 1 && OldPlace)
      if (Register Stored = findStored(Context, Last, Info))
        assign(Context, Info, Stored, *OldPlace);
    return true;
  });
}
