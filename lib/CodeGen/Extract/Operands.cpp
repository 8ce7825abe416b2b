#include "Extract/Operands.h"
#include "Function/Folding.h"
#include "Function/Widening.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

/// What the machine operands of one register at one position add up to.
struct Access {
  bool Reads = false, Writes = false, WritesEarly = false;
  /// The read and the write must be in one register.
  bool IsTied = false;
  ColorMask ReadColors, WriteColors;
};

Access sumAccesses(const FunctionContext &Context, const ValueSource &Source,
                   const Numbering::Site &Here) {
  Access Sum;
  Sum.ReadColors = Sum.WriteColors = Source.Class->Colors;
  Here.forEachOperand([&](const MachineOperand &MO) {
    if (!MO.isReg() || MO.getReg() != Source.Reg)
      return;
    Sum.Reads |= MO.readsReg();
    Sum.Writes |= MO.isDef();
    Sum.WritesEarly |= MO.isDef() && MO.isEarlyClobber();
    Sum.IsTied |= MO.isTied() || (MO.isDef() && MO.readsReg());
    (MO.isDef() ? Sum.WriteColors : Sum.ReadColors) &=
        colorsAllowedBy(Context, *Source.Class, MO);
  });
  Sum.WritesEarly |= Sum.Writes && Here.First != Here.Last;
  Sum.IsTied |= Sum.WritesEarly || !Here.isOneInstruction();
  return Sum;
}

Folding foldingOf(const FunctionContext &Context, FoldOracle &Folds,
                  const ValueSource &Source, MachineInstr &MI, bool Writes) {
  if (&MI == Source.RematDef)
    return Folding::Recompute;
  if (&MI == Source.ArgumentLoad)
    return Folding::Undefined;
  if (MI.isImplicitDef())
    return MI.getNumOperands() == 1 && !MI.getOperand(0).readsReg()
               ? Folding::Undefined
               : Folding::None;
  if (!Source.Class->CanSpill && !Source.RematDef)
    return Folding::None;
  if (MI.isCopy())
    return canFoldCopy(Context, MI, Writes ? 0 : 1, Source.RematDef)
               ? Folding::Copy
               : Folding::None;
  if (isStackMap(MI))
    return canRecordSlot(Context, MI, Source.Reg) ? Folding::Record
                                                  : Folding::None;
  if (Source.input())
    return Folding::None;
  bool CanFold = Source.RematDef ? Folds.canFoldLoad(Context, MI, Source.Reg,
                                                     *Source.RematDef)
                                 : Folds.canFoldSlot(Context, MI, Source.Reg);
  return CanFold ? Folding::Memory : Folding::None;
}

/// The runtime reads what a statepoint records while the call is under way.
ColorMask colorsThatSurvive(const FunctionContext &Context,
                            const ValueSource &Source, const MachineInstr &MI) {
  ColorMask Colors = Source.Class->Colors;
  for (const MachineOperand &MO : MI.operands())
    if (MO.isRegMask())
      Colors &= ~Source.Class->colorsClobberedBy(MO.getRegMask(), Context.TRI);
  return Colors;
}

} // namespace

void dlhybrid::describeOperands(const FunctionContext &Context,
                                FoldOracle &Folds, const ValueSource &Source,
                                const Numbering::Site &Here, Position At,
                                std::vector<Operand> &Operands) {
  Access Sum = sumAccesses(Context, Source, Here);
  const LiveInterval &Interval = Context.LIS.getInterval(Source.Reg);
  auto Query = [&](const MachineInstr *MI) {
    return Interval.Query(Context.LIS.getInstructionIndex(*MI));
  };
  LiveQueryResult Liveness = Query(Here.First);
  Operand Use;
  Use.At = At;
  Use.Reads = Sum.Reads && Liveness.valueIn();
  Use.Writes = Sum.Writes;
  Use.WritesEarly = Sum.WritesEarly;
  Use.LivesOn =
      (Here.First == Here.Last ? Liveness : Query(Here.Last)).valueOut();
  Use.Allowed = Sum.ReadColors & Sum.WriteColors;
  if (!Use.Reads && !Use.Writes)
    return;

  if (Use.Reads && Use.Writes && !Sum.IsTied) {
    Operands.push_back({At, Sum.ReadColors, Folding::None, /*Reads=*/true});
    Use.Reads = false;
    Use.Allowed = Sum.WriteColors;
  } else if (Here.isOneInstruction()) {
    Use.Fold = foldingOf(Context, Folds, Source, *Here.First, Use.Writes);
  }
  if (Use.Fold == Folding::Record &&
      Here.First->getOpcode() == TargetOpcode::STATEPOINT)
    Use.Allowed &= colorsThatSurvive(Context, Source, *Here.First);
  Operands.push_back(Use);
}
