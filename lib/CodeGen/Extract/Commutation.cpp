#include "Extract/Preparation.h"
#include "Function/Repeatable.h"
#include "Target/TargetTraits.h"

#include "llvm/ADT/SetVector.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

/// How well the factor that Use reads suits the fixed register.
int suitability(const FunctionContext &Context, const MachineOperand &Use,
                const MachineInstr &Product, MCRegister Fixed) {
  const LiveInterval &Interval = Context.LIS.getInterval(Use.getReg());
  LiveQueryResult Here =
      Interval.Query(Context.LIS.getInstructionIndex(*Use.getParent()));
  if (!Here.isKill() && Product.modifiesRegister(Fixed, &Context.TRI))
    return 0;
  const MachineInstr *Def =
      Here.valueIn() ? Context.LIS.getInstructionFromIndex(Here.valueIn()->def)
                     : nullptr;
  return 1 + (Def && Def->isCopy() && Def->getOperand(1).getReg() == Fixed);
}

bool endsAt(const FunctionContext &Context, MCRegister Fixed,
            const MachineInstr &MI) {
  return all_of(Context.TRI.regunits(Fixed), [&](MCRegUnit Unit) {
    return Context.LIS.getRegUnit(Unit)
        .Query(Context.LIS.getInstructionIndex(MI))
        .isKill();
  });
}

/// A factor that is loaded from constant memory is best left to be folded where
/// it is.
bool isPlainFactor(const FunctionContext &Context, const MachineOperand &MO,
                   const TargetRegisterClass &Class) {
  return Context.isOurs(MO) && !MO.getSubReg() && !MO.isUndef() &&
         Class.hasSubClassEq(Context.MRI.getRegClass(MO.getReg())) &&
         none_of(Context.MRI.def_instructions(MO.getReg()),
                 [&](const MachineInstr &Def) {
                   return Def.mayLoad() &&
                          isRepeatable(Context, Def, MO.getReg());
                 });
}

} // namespace

void dlhybrid::commuteFixedInputs(const FunctionContext &Context) {
  SmallVector<std::pair<MachineOperand *, MachineOperand *>> Swaps;
  for (MachineBasicBlock &MBB : Context.MF) {
    MachineInstr *Previous = nullptr;
    for (MachineInstr &MI : instructionsWithoutDebug(MBB.begin(), MBB.end())) {
      MachineInstr *Copy = std::exchange(Previous, &MI);
      if (!Copy || !Copy->isCopy() || MI.getDesc().implicit_uses().size() != 1)
        continue;
      MCRegister Fixed = MI.getDesc().implicit_uses().front();
      if (Copy->getOperand(0).getReg() != Fixed ||
          !Context.Target.commutesWithFixedInput(MI))
        continue;
      unsigned Last = MI.getNumExplicitOperands() - 1;
      const TargetRegisterClass &Class =
          *MI.getRegClassConstraint(Last, &Context.TII, &Context.TRI);
      MachineOperand &Copied = Copy->getOperand(1), &Free = MI.getOperand(Last);
      if (isPlainFactor(Context, Copied, Class) &&
          isPlainFactor(Context, Free, Class) && endsAt(Context, Fixed, MI) &&
          suitability(Context, Free, MI, Fixed) >
              suitability(Context, Copied, MI, Fixed) &&
          Copied.getReg() != Free.getReg())
        Swaps.emplace_back(&Copied, &Free);
    }
  }
  SmallSetVector<Register, 8> Changed;
  for (auto [Copied, Free] : Swaps) {
    Register One = Copied->getReg(), Other = Free->getReg();
    Copied->setReg(Other);
    Free->setReg(One);
    Copied->setIsKill(false);
    Changed.insert(One);
    Changed.insert(Other);
  }
  for (Register Reg : Changed)
    Context.recomputeIntervals(Reg);
}
