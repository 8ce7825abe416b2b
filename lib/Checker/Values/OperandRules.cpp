#include "Values/OperandRules.h"
#include "Facts/Messages.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace dlhybrid::checker {

Register registerFor(const MachineOperand &MO, const MachineInstr &Emitted,
                     const Placement &Places) {
  Place Where = Places[MO.getOperandNo()];
  if (Where.In == Place::Operand)
    return Emitted.getOperand(Where.Index).getReg();
  return MO.isReg() && Where.In == Place::Fixed ? MO.getReg() : Register();
}

/// Whether the instruction may write one operand while it needs the other.
static bool mustDiffer(const MachineOperand &A, const MachineOperand &B) {
  if (!B.isReg() || A.getReg() == B.getReg())
    return false;
  if (A.isDef() == B.isDef())
    return A.isDef();
  const MachineOperand &Def = A.isDef() ? A : B, &Use = A.isDef() ? B : A;
  return Def.isEarlyClobber() && !Use.isUndef();
}

/// A value may leave its class between the operands that ask for that class.
/// But if no operand excludes a register, the class does so for a reason
/// unknown.
static bool leavesUnexplainedClass(const Snapshot &Before, Register Original,
                                   MCRegister Chosen,
                                   const TargetRegisterInfo &TRI) {
  auto Admits = [&](const TargetRegisterClass &RC) {
    return RC.contains(Chosen) || any_of(RC, [&](MCRegister Reg) {
             return TRI.regsOverlap(Reg, Chosen);
           });
  };
  auto Excludes = [&](const Constraint &Asked) {
    auto HasPart = [&](MCRegister Reg) {
      return TRI.getSubReg(Reg, Asked.SubReg).isValid();
    };
    return (Asked.Class && !Admits(*Asked.Class)) ||
           (Asked.SubReg && none_of(TRI.superregs_inclusive(Chosen), HasPart));
  };
  return !Admits(Before.classOf(Original)) &&
         none_of(Before.Constraints[Original.virtRegIndex()], Excludes);
}

static Error checkOperand(const Snapshot &Before, const MachineOperand &MO,
                          const MachineInstr &Emitted,
                          const Placement &Places) {
  const MachineRegisterInfo &MRI = Emitted.getMF()->getRegInfo();
  const TargetRegisterInfo &TRI = *MRI.getTargetRegisterInfo();
  const TargetInstrInfo &TII = *Emitted.getMF()->getSubtarget().getInstrInfo();
  unsigned Index = Places[MO.getOperandNo()].Index;
  const MachineOperand &Chosen = Emitted.getOperand(Index);
  Register Reg = Chosen.getReg();
  auto Fault = [&](const Twine &Why) {
    return faultAt(Emitted, "has " + describeValue(MO, TRI) + " in " +
                                describeValue(Chosen, TRI) + ", " + Why);
  };
  if (MRI.isReserved(Reg))
    return Fault("which is reserved");
  if (!Chosen.isImplicit())
    if (auto *RC = Emitted.getRegClassConstraint(Index, &TII, &TRI);
        RC && !RC->contains(Reg))
      return Fault("which is of the wrong class");
  if (leavesUnexplainedClass(Before, MO.getReg(), Reg, TRI))
    return Fault(Twine("outside its class ") +
                 TRI.getRegClassName(&Before.classOf(MO.getReg())) +
                 ", which no operand explains");
  if (Chosen.isTied() &&
      Emitted.getOperand(Emitted.findTiedOperandIdx(Index)).getReg() != Reg)
    return Fault("apart from the operand tied to it");
  const MachineInstr &Original = *MO.getParent();
  for (const MachineOperand &Other : Original.operands()) {
    if (!mustDiffer(MO, Other))
      continue;
    if (Register Taken = registerFor(Other, Emitted, Places);
        Taken && TRI.regsOverlap(Reg, Taken))
      return Fault("which overlaps " + describeValue(Other, TRI));
  }
  return Error::success();
}

Error checkOperands(const Snapshot &Before, const MachineInstr &Original,
                    const MachineInstr &Emitted, const Placement &Places) {
  for (const MachineOperand &MO : Original.operands())
    if (Places[MO.getOperandNo()].In == Place::Operand &&
        MO.getReg().isVirtual())
      if (Error E = checkOperand(Before, MO, Emitted, Places))
        return E;
  return Error::success();
}

} // namespace dlhybrid::checker
