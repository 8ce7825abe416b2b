#include "Emit/Emission.h"
#include "Emit/FoldEmitter.h"
#include "Emit/RebuildInputs.h"
#include "Emit/SlotRanges.h"
#include "Function/Folding.h"

#include "dlhybrid/CodeGen/LLVMCompat.h"

#include "llvm/CodeGen/TargetLowering.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

/// Inserts a plan's copies, stores, reloads and rematerializations.
class MoveEmitter {
public:
  MoveEmitter(const FunctionContext &Context, const Extraction &Source,
              const Plan &Chosen, SplitRegisters &Splits)
      : Context(Context), Source(Source), Chosen(Chosen), Splits(Splits) {}

  void emitAll(ArrayRef<Move> LateReloads, const RebuildInputs &Inputs);

private:
  void emit(const Move &Step);
  void rematerialize(const Move &Step, Register Input = Register());
  bool isRematDefErased(ValueId Id) const;
  template <typename Builder> MachineInstr &insert(Position At, Builder Build);

  const FunctionContext &Context;
  const Extraction &Source;
  const Plan &Chosen;
  SplitRegisters &Splits;
  DenseSet<ValueId> HasRepeat;
};

// A definition with an input waits until the other moves have run.
void MoveEmitter::emitAll(ArrayRef<Move> LateReloads,
                          const RebuildInputs &Inputs) {
  for (const Move &Step : concat<const Move>(Chosen.Moves, LateReloads))
    if (!needsInput(Source, Step))
      emit(Step);
  for (const RebuildInputs::Rebuild &Each : Inputs.rebuilds()) {
    if (!Each.IsInputThere)
      emit({Each.Step.Before, Each.Input, InMemory, Each.Where});
    rematerialize(Each.Step, Splits.siblingOf(Each.Input, Each.Where));
  }
}

/// Returns the last instruction that Build inserted.
template <typename Builder>
MachineInstr &MoveEmitter::insert(Position At, Builder Build) {
  const Numbering::Site &Here = Source.Positions.Sites[At];
  MachineBasicBlock::iterator Before = Here.insertionPoint();
  MachineInstrSpan Inserted(Before, Here.Block);
  Build(*Here.Block, Before);
  for (MachineInstr &MI : make_range(Inserted.begin(), Before)) {
    Context.LIS.InsertMachineInstrInMaps(MI);
    Context.forgetFlags(MI);
  }
  return *std::prev(Before);
}

void MoveEmitter::emit(const Move &Step) {
  ValueId Id = Step.Value;
  if (Step.From == InMemory && Source.Sources[Id].RematDef)
    return rematerialize(Step);
  Register Reg =
      Splits.siblingOf(Id, Step.From == InMemory ? Step.To : Step.From);
  if (Step.From != InMemory && Step.To != InMemory) {
    const Numbering::Site &Here = Source.Positions.Sites[Step.Before];
    Context.insertCopy(*Here.Block, Here.insertionPoint(),
                       Splits.siblingOf(Id, Step.To), Reg);
    return;
  }
  const TargetRegisterClass *Class = Context.MRI.getRegClass(Reg);
  int Slot = Splits.slotOf(Id);
  insert(Step.Before, [&](MachineBasicBlock &MBB, auto Before) {
    if (Step.To == InMemory)
      compat::storeToSlot(MBB, Before, Reg, /*IsKill=*/false, Slot, Class);
    else
      compat::loadFromSlot(MBB, Before, Reg, Slot, Class);
  });
}

bool MoveEmitter::isRematDefErased(ValueId Id) const {
  const dlhybrid::Value &TheValue = Source.Task.Values[Id];
  return any_of(seq(TheValue.FirstOperand, TheValue.EndOperand),
                [&](OperandId Index) {
                  return Source.Task.Operands[Index].Writes &&
                         Chosen.OperandColors[Index] == InMemory;
                });
}

void MoveEmitter::rematerialize(const Move &Step, Register Input) {
  const ValueSource &Original = Source.Sources[Step.Value];
  Register Reg = Splits.siblingOf(Step.Value, Step.To);
  MachineInstr &Repeat =
      insert(Step.Before, [&](MachineBasicBlock &MBB, auto Before) {
        compat::rematerialize(MBB, Before, Reg, *Original.RematDef);
      });
  for (MachineOperand &MO : Repeat.all_uses())
    if (MO.getReg().isVirtual())
      MO.setReg(Input);
  Repeat.clearRegisterDeads(Reg);
  Repeat.setDebugLoc(
      Repeat.getParent()->findDebugLoc(std::next(Repeat.getIterator())));
  // Variables that named an erased definition follow its first repeat.
  if (HasRepeat.insert(Step.Value).second && isRematDefErased(Step.Value))
    Context.MF.substituteDebugValuesForInst(*Original.RematDef, Repeat, 1);
}

// AArch64 merges a spill or a reload that follows an asm goto with an earlier
// one, or with the prologue, and the indirect edges then miss that too. An asm
// that may use memory and the stack pointer stops this.
void fenceAsmGoto(MachineBasicBlock &MBB) {
  auto Asm = find_if(MBB, [](const MachineInstr &MI) {
    return MI.getOpcode() == TargetOpcode::INLINEASM_BR;
  });
  if (Asm == MBB.end() ||
      std::none_of(std::next(Asm), MBB.end(),
                   [](const MachineInstr &MI) { return MI.mayLoadOrStore(); }))
    return;
  MachineOperand &Effects = Asm->getOperand(InlineAsm::MIOp_ExtraInfo);
  Effects.setImm(Effects.getImm() | InlineAsm::Extra_MayLoad |
                 InlineAsm::Extra_MayStore);
  const TargetLowering &Lowering =
      *MBB.getParent()->getSubtarget().getTargetLowering();
  Asm->addOperand(MachineOperand::CreateReg(
      Lowering.getStackPointerRegisterToSaveRestore(), /*isDef=*/false,
      /*isImp=*/true));
}

} // namespace

bool dlhybrid::emitPlan(const FunctionContext &Context, Extraction &Source,
                        const Plan &Chosen, FoldOracle &Oracle,
                        RefusedInputs &Stored) {
  SplitRegisters Splits(Context, Source, Chosen);
  FoldEmitter Folds(Context, Source, Splits);
  RebuildInputs Inputs(Context, Source, Chosen, Folds.Reloads);
  if (auto Refused = Inputs.findRefused(/*OrDear=*/Stored.empty());
      !Refused.empty()) {
    Stored.add(Refused);
    return false;
  }
  if (auto Refused = Folds.buildFoldedInstructions(); !Refused.empty()) {
    Splits.discardSlots();
    Oracle.refuse(Refused);
    return false;
  }
  Folds.commitBeforeRenaming();
  Splits.renameOperands();
  MoveEmitter(Context, Source, Chosen, Splits).emitAll(Folds.Reloads, Inputs);
  Folds.commitAfterMoves();
  Splits.assignRegisters();
  trimSlotRanges(Context);
  for (MachineBasicBlock &MBB : Context.MF)
    if (MBB.mayHaveInlineAsmBr())
      fenceAsmGoto(MBB);
  return true;
}
