#include "Function/Widening.h"

using namespace dlhybrid;
using namespace llvm;

using ClassInfo = RegisterFile::ClassInfo;

/// What is left of Wide by the class and the sub-register of an operand.
static const TargetRegisterClass *statedClass(const FunctionContext &Context,
                                              const ClassInfo &Wide,
                                              const MachineOperand &MO) {
  return MO.getParent()->getRegClassConstraintEffect(
      MO.getOperandNo(), Wide.Class, &Context.TII, &Context.TRI);
}

const ClassInfo &dlhybrid::widestClassOf(const FunctionContext &Context,
                                         Register Reg) {
  constexpr unsigned MaxOperandsSearched = 256;
  const ClassInfo &Narrow =
      Context.Registers.classOf(Context.MRI.getRegClass(Reg));
  const ClassInfo &Wide = Context.Registers.widestClassOf(Narrow.Class);
  if (&Wide == &Narrow)
    return Narrow;
  ColorMask Unexplained = Wide.Colors & ~Narrow.Colors;
  unsigned Seen = 0;
  for (const MachineOperand &MO : Context.MRI.reg_nodbg_operands(Reg)) {
    const TargetRegisterClass *Stated = statedClass(Context, Wide, MO);
    if (!Stated || ++Seen > MaxOperandsSearched)
      break;
    Unexplained &= Wide.colorsIn(*Stated);
    if (!Unexplained)
      return Wide;
  }
  return Narrow;
}

static const MachineOperand &otherSideOfCopy(const MachineOperand &MO) {
  return MO.getParent()->getOperand(MO.getOperandNo() == 0);
}

/// Where an instruction states no class, the register's own is the only guide.
/// That includes a copy of an upper part, such as AH, which not every register
/// can take.
static bool statesItsClass(const FunctionContext &Context,
                           const MachineOperand &MO) {
  const MachineInstr &MI = *MO.getParent();
  if (!MI.isCopy())
    return MI.getRegClassConstraint(MO.getOperandNo(), &Context.TII,
                                    &Context.TRI);
  unsigned Part = otherSideOfCopy(MO).getSubReg();
  return !Part || !Context.TRI.getSubRegIdxOffset(Part);
}

static ColorMask colorsToCopyWith(const FunctionContext &Context,
                                  const ClassInfo &Wide,
                                  const MachineOperand &MO, MCRegister Fixed) {
  StringRef Name = Context.Target.classToCopyWith(Context.TRI.getName(Fixed));
  if (Name.empty())
    return Wide.Colors;
  const TargetRegisterClass *Partners = Context.Registers.classNamed(Name);
  if (MO.getSubReg())
    Partners = Context.TRI.getMatchingSuperRegClass(Wide.Class, Partners,
                                                    MO.getSubReg());
  return Partners ? Wide.colorsIn(*Partners) : 0;
}

ColorMask dlhybrid::colorsAllowedBy(const FunctionContext &Context,
                                    const ClassInfo &Wide,
                                    const MachineOperand &MO) {
  ColorMask Colors = Wide.Colors;
  if (MO.getParent()->isCopy() && otherSideOfCopy(MO).getReg().isPhysical())
    Colors = colorsToCopyWith(Context, Wide, MO, otherSideOfCopy(MO).getReg());
  const TargetRegisterClass *Narrow = Context.MRI.getRegClass(MO.getReg());
  if (Narrow == Wide.Class)
    return Colors;
  const TargetRegisterClass *Needed =
      statesItsClass(Context, MO) ? statedClass(Context, Wide, MO) : nullptr;
  return Colors & Wide.colorsIn(Needed ? *Needed : *Narrow);
}
