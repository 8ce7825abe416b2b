#include "Emit/FoldEmitter.h"
#include "Function/Folding.h"

#include "dlhybrid/CodeGen/LLVMCompat.h"

using namespace dlhybrid;
using namespace llvm;

FoldEmitter::FoldEmitter(const FunctionContext &Context, Extraction &Source,
                         SplitRegisters &Splits)
    : Context(Context), Source(Source), Task(Source.Task),
      Sites(Source.Positions.Sites), Splits(Splits) {
  for (auto [Id, TheValue] : enumerate(Task.Values))
    for (OperandId Index : seq(TheValue.FirstOperand, TheValue.EndOperand)) {
      const Operand &Use = Task.Operands[Index];
      if (Splits.Colors[Index] != InMemory)
        continue;
      if (Use.Fold == Folding::Copy && Use.Reads)
        reloadIntoCopy(Id, Index);
      else
        Folds.push_back(
            {static_cast<ValueId>(Id), Use.At, Use.Fold, Use.Writes});
    }
}

void FoldEmitter::reloadIntoCopy(ValueId Id, OperandId Read) {
  Position At = Task.Operands[Read].At;
  Register To = Sites[At].First->getOperand(0).getReg();
  Splits.Colors[Read] =
      To.isVirtual() ? Splits.Colors[Source.findOperand(Source.valueOf(To), At,
                                                        /*Writes=*/true)]
                     : colorWithin(Context, *Source.Sources[Id].Class, To);
  if (Splits.Colors[Read] == InMemory)
    Folds.push_back({Id, At, Folding::Copy, /*Writes=*/false});
  else
    Reloads.push_back({At, Id, InMemory, Splits.Colors[Read]});
}

/// The form with a memory operand may take fewer registers in its other ones.
bool FoldEmitter::suitsPlan(const MachineInstr &Folded,
                            const Fold &Each) const {
  return all_of(Folded.operands(), [&](const MachineOperand &MO) {
    ValueId Id = MO.isReg() ? Source.valueOf(MO.getReg()) : NoId;
    if (Id == NoId || Id == Each.Id)
      return Id == NoId;
    const RegisterFile::ClassInfo &Class = *Source.Sources[Id].Class;
    const TargetRegisterClass *Needed = Folded.getRegClassConstraintEffect(
        MO.getOperandNo(), Class.Class, &Context.TII, &Context.TRI);
    Color Which = Splits.colorAt(Id, Each.At, MO);
    return Needed &&
           (Which == InMemory || Needed->contains(Class.Registers[Which]));
  });
}

SmallVector<const MachineInstr *> FoldEmitter::buildFoldedInstructions() {
  SmallVector<const MachineInstr *> Refused;
  for (Fold &Each : Folds) {
    if (Each.Kind != Folding::Memory)
      continue;
    MachineInstr &MI = *Sites[Each.At].First;
    const ValueSource &Folded = Source.Sources[Each.Id];
    SmallVector<unsigned, 2> Operands = operandsToFold(MI, Folded.Reg);
    Each.FirstOperand = Operands.front();
    auto FoldLoad = [&](MachineInstr &Clone) {
      return Context.TII.foldMemoryOperand(Clone, Operands, *Folded.RematDef);
    };
    Each.Replacement = Folded.RematDef ? foldClone(MI, FoldLoad)
                                       : foldSlot(Context, MI, Folded.Reg,
                                                  Splits.slotOf(Each.Id));
    if (!Each.Replacement || !suitsPlan(*Each.Replacement, Each))
      Refused.push_back(&MI);
  }
  if (!Refused.empty())
    for (Fold &Each : Folds)
      if (Each.Replacement)
        Each.Replacement->eraseFromParent();
  return Refused;
}

void FoldEmitter::replaceInstruction(Position At, MachineInstr &New) {
  MachineInstr &Old = *Sites[At].First;
  Context.forgetFlags(Old);
  Context.forgetFlags(New);
  Context.LIS.ReplaceMachineInstrInMaps(Old, New);
  if (Old.isCandidateForAdditionalCallInfo())
    Context.MF.moveAdditionalCallInfo(&Old, &New);
  Old.eraseFromParent();
  Sites[At].First = Sites[At].Last = &New;
}

void FoldEmitter::commitFold(const Fold &Each) {
  MachineInstr &Old = *Sites[Each.At].First, &New = *Each.Replacement;
  if (unsigned Number = Old.peekDebugInstrNum()) {
    if (Each.Writes)
      Context.MF.makeDebugValueSubstitution(
          {Number, Each.FirstOperand},
          {New.getDebugInstrNum(), MachineFunction::DebugOperandMemNumber});
    else
      Context.MF.substituteDebugValuesForInst(Old, New, Each.FirstOperand);
  }
  replaceInstruction(Each.At, New);
}

void FoldEmitter::recordSlot(const Fold &Each) {
  MachineInstr &MI = *Sites[Each.At].First;
  SmallVector<unsigned, 4> Operands;
  for (const MachineOperand &MO : MI.operands())
    if (MO.isReg() && MO.getReg() == Source.Sources[Each.Id].Reg)
      Operands.push_back(MO.getOperandNo());
  for (unsigned Index : Operands)
    MI.untieRegOperand(Index);
  replaceInstruction(Each.At, *Context.TII.foldMemoryOperand(
                                  MI, Operands, Splits.slotOf(Each.Id)));
}

void FoldEmitter::storeCopy(const Fold &Each) {
  MachineInstr &Copy = *Sites[Each.At].First;
  Register From = Copy.getOperand(1).getReg();
  const TargetRegisterClass *Class =
      From.isVirtual() ? Context.MRI.getRegClass(From) : Each.StoreClass;
  compat::storeToSlot(*Copy.getParent(), Copy, From,
                      /*IsKill=*/false, Splits.slotOf(Each.Id), Class);
  replaceInstruction(Each.At, *Copy.getPrevNode());
}

/// For a copy to a fixed register that is none of the value's colors.
void FoldEmitter::loadCopy(const Fold &Each) {
  MachineInstr &Copy = *Sites[Each.At].First;
  Register To = Copy.getOperand(0).getReg();
  const TargetRegisterClass *Class =
      classForSlotAccess(Context, To, Source.Sources[Each.Id].Reg);
  compat::loadFromSlot(*Copy.getParent(), Copy, To, Splits.slotOf(Each.Id),
                       Class);
  replaceInstruction(Each.At, *Copy.getPrevNode());
}

void FoldEmitter::eraseDefinition(const Fold &Each) {
  MachineInstr &Def = *Sites[Each.At].First;
  Context.forgetFlags(Def);
  Context.LIS.RemoveMachineInstrFromMaps(Def);
  Def.eraseFromParent();
}

void FoldEmitter::commitBeforeRenaming() {
  for (Fold &Each : Folds) {
    if (Each.Kind == Folding::Memory)
      commitFold(Each);
    else if (Each.Kind == Folding::Record)
      recordSlot(Each);
    else if (Each.Kind == Folding::Copy && !Each.Writes)
      loadCopy(Each);
    else if (Each.Kind == Folding::Copy)
      Each.StoreClass = storeClassOfCopy(Context, *Sites[Each.At].First);
  }
}

void FoldEmitter::commitAfterMoves() {
  for (const Fold &Each : Folds)
    if (Each.Kind == Folding::Copy && Each.Writes)
      storeCopy(Each);
  Splits.redirectArgumentLoads();
  for (const Fold &Each : Folds)
    if (Each.Kind == Folding::Undefined || Each.Kind == Folding::Recompute)
      eraseDefinition(Each);
}
