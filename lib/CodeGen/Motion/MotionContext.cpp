#include "Motion/MotionContext.h"
#include "Function/CautiousFrequencies.h"

#include "llvm/Analysis/AliasAnalysis.h"

using namespace dlhybrid;
using namespace llvm;

MotionContext::MotionContext(const FunctionContext &Function,
                             AAResults &Aliases)
    : FunctionContext(Function), Aliases(Aliases),
      Runs(cautiousFrequencies(Function)) {
  Timing.init(&MF.getSubtarget());
}

int MotionContext::widthOf(Register Reg) const {
  const RegisterFile::ClassInfo &Class = classOf(Reg);
  return Class.ColorsAreLanes ? 1
                              : popcount(Class.Lanes[*BitsOf(Class.Colors)]);
}

bool MotionContext::isConstant(Register Reg) const {
  const MachineOperand *Def = MRI.getOneDef(Reg);
  const MachineInstr *MI = Def ? Def->getParent() : nullptr;
  return MI && MI->isRematerializable() && inputsOf(*MI).empty() &&
         (!MI->mayLoad() || MI->isDereferenceableInvariantLoad());
}

bool MotionContext::isBarrier(const MachineInstr &MI) const {
  bool IsPlain = isTargetSpecificOpcode(MI.getOpcode()) || MI.isCopyLike() ||
                 MI.isImplicitDef();
  // Such a register is the stack pointer, or holds a mode.
  auto SetsState = [&](const MachineOperand &Def) {
    return Def.getReg().isPhysical() && MRI.isReserved(Def.getReg()) &&
           !TRI.isConstantPhysReg(Def.getReg());
  };
  return !IsPlain || MI.isCall() || MI.isTerminator() || MI.isBundled() ||
         MI.hasUnmodeledSideEffects() || MI.mayRaiseFPException() ||
         MI.hasOrderedMemoryRef() || MI.isNotDuplicable() ||
         MI.isConvergent() || MI.getFlag(MachineInstr::FrameSetup) ||
         MI.getFlag(MachineInstr::FrameDestroy) ||
         any_of(MI.all_defs(), SetsState) ||
         any_of(MI.operands(), std::mem_fn(&MachineOperand::isRegMask));
}

// LLVM calls stack arguments immutable that a tail call overwrites, and
// describes a merged load of several by the first alone.
static bool namesStackArgument(const MachineInstr &MI) {
  return any_of(MI.operands(), [](const MachineOperand &MO) {
    return MO.isFI() && MO.getIndex() < 0;
  });
}

bool MotionContext::conflicts(const MachineInstr &Load,
                              const MachineInstr &MI) const {
  return isBarrier(MI) ||
         (MI.mayStore() &&
          (namesStackArgument(Load) || namesStackArgument(MI) ||
           Load.mayAlias(&Aliases, MI, /*UseTBAA=*/true)));
}

Register MotionContext::resultOf(const MachineInstr &MI) const {
  if (MI.mayStore() || MI.isImplicitDef() || isBarrier(MI))
    return {};
  Register Result;
  for (const MachineOperand &MO : MI.operands()) {
    if (!MO.isReg() || !MO.getReg())
      continue;
    Register Reg = MO.getReg();
    if (Reg.isVirtual()) {
      if (MO.isDef() && Result && Result != Reg)
        return {};
      if (MO.isDef())
        Result = Reg;
      continue;
    }
    bool IsSteady =
        TRI.isConstantPhysReg(Reg) || Reg == TRI.getProgramCounter();
    bool IsFine = MO.isDef()
                      ? MO.isDead() && !TRI.isInAllocatableClass(Reg)
                      : MO.isImplicit() && MI.getDesc().mayRaiseFPException() &&
                            MRI.isConstantPhysReg(Reg);
    if (!IsSteady && !IsFine)
      return {};
  }
  return Result;
}

// A program may have unmasked floating-point traps.
bool MotionContext::isHarmless(const MachineInstr &MI) const {
  constexpr unsigned MostCycles = 4;
  return !MI.mayLoad() && !MI.getDesc().mayRaiseFPException() &&
         Timing.computeInstrLatency(&MI) <= MostCycles;
}

bool MotionContext::clobbersFlags(const MachineInstr &MI,
                                  const MachineInstr &Place) const {
  return any_of(MI.all_defs(), [&](const MachineOperand &Def) {
    return Def.getReg().isPhysical() && !TRI.isConstantPhysReg(Def.getReg()) &&
           any_of(TRI.regunits(Def.getReg()), [&](MCRegUnit Unit) {
             return LIS.getRegUnit(Unit).liveAt(indexOf(Place));
           });
  });
}

SmallVector<Register, 4> dlhybrid::inputsOf(const MachineInstr &MI) {
  SmallVector<Register, 4> Inputs;
  for (const MachineOperand &MO : MI.operands())
    if (MO.isReg() && MO.getReg().isVirtual() && MO.readsReg() &&
        !is_contained(Inputs, MO.getReg()))
      Inputs.push_back(MO.getReg());
  return Inputs;
}
