#include "Function/Repeatable.h"
#include "Target/TargetTraits.h"

#include "dlhybrid/CodeGen/LLVMCompat.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/IR/GlobalVariable.h"

using namespace dlhybrid;
using namespace llvm;

static bool setsAllOf(const MachineInstr &Def, Register Reg) {
  return !Def.isBundled() && !Def.isImplicitDef() && Def.getNumOperands() &&
         Def.getOperand(0).isReg() && Def.getOperand(0).isDef() &&
         Def.getOperand(0).getReg() == Reg && !Def.readsVirtualRegister(Reg);
}

static bool reachesMutableArgument(const MachineFrameInfo &Frame, int First,
                                   const MachineMemOperand &Access) {
  LocationSize Size = Access.getSize();
  if (!Size.hasValue() || Size.isScalable())
    return true;
  int64_t Begin = Frame.getObjectOffset(First) + Access.getOffset();
  int64_t End = Begin + Size.getValue().getFixedValue();
  return any_of(seq(Frame.getObjectIndexBegin(), 0), [&](int Other) {
    return !Frame.isDeadObjectIndex(Other) &&
           !Frame.isImmutableObjectIndex(Other) &&
           Frame.getObjectOffset(Other) < End &&
           Begin < Frame.getObjectOffset(Other) + Frame.getObjectSize(Other);
  });
}

// A merged load is called invariant if its first part is. So only the objects
// that it reads can tell. The stack guard is never merged, and must not be
// spilled.
static bool readsOnlyConstantObjects(const MachineInstr &MI) {
  if (!MI.mayLoad() || MI.getOpcode() == TargetOpcode::LOAD_STACK_GUARD)
    return true;
  if (MI.memoperands_empty())
    return none_of(MI.operands(),
                   [](const MachineOperand &MO) { return MO.isFI(); });
  return all_of(MI.memoperands(), [&](const MachineMemOperand *Access) {
    if (const auto *Argument = dyn_cast_or_null<FixedStackPseudoSourceValue>(
            Access->getPseudoValue()))
      return !reachesMutableArgument(MI.getMF()->getFrameInfo(),
                                     Argument->getFrameIndex(), *Access);
    if (!Access->getValue())
      return true;
    const auto *Global =
        dyn_cast<GlobalVariable>(getUnderlyingObject(Access->getValue()));
    return Global && Global->isConstant();
  });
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
         Def.isSafeToMove(MemoryMayChange) && readsOnlyConstantObjects(Def) &&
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
  if (!readsOnlyConstantObjects(Def))
    return false;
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
