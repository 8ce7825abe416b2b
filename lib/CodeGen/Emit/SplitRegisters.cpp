#include "Emit/SplitRegisters.h"
#include "Emit/TargetHints.h"
#include "Extract/ArgumentSlots.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/LiveDebugVariables.h"
#include "llvm/CodeGen/LiveRegMatrix.h"
#include "llvm/CodeGen/LiveStacks.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetFrameLowering.h"

using namespace dlhybrid;
using namespace llvm;

SplitRegisters::SplitRegisters(const FunctionContext &Context,
                               const Extraction &Source, const Plan &Chosen)
    : Colors(Chosen.OperandColors), Context(Context), Source(Source),
      Task(Source.Task), Values(Task.Values.size()),
      FollowsHints(hasTargetHints(Context)) {
  for (const Stay &Each : Chosen.Stays)
    Values[Each.Value].IsSplit |=
        Each.Where == InMemory ||
        Each.Where != Colors[Task.Values[Each.Value].FirstOperand];
  for (const Move &Step : Chosen.Moves)
    Values[Step.Value].IsSplit = true;
  markInputs();
}

void SplitRegisters::markInputs() {
  for (auto [Id, Each] : enumerate(Source.Sources)) {
    if (!Each.input() || !Values[Id].IsSplit)
      continue;
    Home &Input = Values[Source.valueOf(Each.input())];
    Input.IsSplit |= Each.Seed.isValid();
    Position At = Source.Positions.positionOf(
        Context.LIS.getInstructionIndex(*Each.RematDef));
    Input.HasLostRead |=
        Colors[Source.findOperand(Id, At, /*Writes=*/true)] == InMemory;
  }
}

int SplitRegisters::slotOf(ValueId Id) {
  int &Slot = Values[Id].Slot;
  if (Slot != VirtRegMap::NO_STACK_SLOT)
    return Slot;
  assert(Source.Sources[Id].Class->CanSpill && "the class has no spill code");
  if (const MachineInstr *Load = Source.Sources[Id].ArgumentLoad)
    return Slot = createSlotOverArgument(*Load, Context.MF.getFrameInfo());
  const TargetRegisterClass &Class =
      *Context.MRI.getRegClass(Source.Sources[Id].Reg);
  Align Alignment = Context.TRI.getSpillAlign(Class);
  if (!Context.TRI.canRealignStack(Context.MF))
    Alignment =
        std::min(Alignment,
                 Context.MF.getSubtarget().getFrameLowering()->getStackAlign());
  Slot = Context.MF.getFrameInfo().CreateSpillStackObject(
      Context.TRI.getSpillSize(Class), Alignment);
  return Slot;
}

void SplitRegisters::discardSlots() {
  MachineFrameInfo &Frame = Context.MF.getFrameInfo();
  // LLVM expects no fixed object to be dead, and an idle one takes no room.
  for (const Home &Each : Values)
    if (Each.Slot != VirtRegMap::NO_STACK_SLOT &&
        !Frame.isFixedObjectIndex(Each.Slot))
      Frame.RemoveStackObject(Each.Slot);
}

// Debug information and slot coloring learn of a slot only once it is certain.
void SplitRegisters::assignSlot(Register Reg, int Slot) {
  Context.VRM.assignVirt2StackSlot(Reg, Slot);
  if (Context.MF.getFrameInfo().isFixedObjectIndex(Slot))
    return;
  LiveInterval &Occupied =
      Context.Stacks->getOrCreateInterval(Slot, Context.MRI.getRegClass(Reg));
  Occupied.MergeSegmentsInAsValue(
      Context.LIS.getInterval(Reg),
      Occupied.getNextValue(SlotIndex(), Context.Stacks->getVNInfoAllocator()));
}

Register SplitRegisters::siblingOf(ValueId Id, Color Which) {
  if (!Values[Id].IsSplit)
    return Source.Sources[Id].Reg;
  auto &Siblings = Values[Id].Siblings;
  for (auto [Known, Reg] : Siblings)
    if (Known == Which)
      return Reg;
  const ValueSource &Original = Source.Sources[Id];
  const TargetRegisterClass *Class = Context.MRI.getRegClass(Original.Reg);
  if (Which != InMemory && !Class->contains(Original.Class->Registers[Which]))
    Class = Original.Class->Class;
  return Siblings.emplace_back(Which, Context.createRegister(Class)).second;
}

Color SplitRegisters::colorAt(ValueId Id, Position At,
                              const MachineOperand &MO) const {
  bool Writes = MO.isDef() || MO.isTied();
  OperandId Found = Source.findOperand(Id, At, Writes);
  if (Found == NoId)
    Found = Source.findOperand(Id, At, !Writes);
  return Found == NoId ? InMemory : Colors[Found];
}

void SplitRegisters::renameOperands(ValueId Id) {
  Register Reg = Source.Sources[Id].Reg;
  for (MachineOperand &MO :
       make_early_inc_range(Context.MRI.reg_nodbg_operands(Reg))) {
    Position At = Source.Positions.positionOf(
        Context.LIS.getInstructionIndex(*MO.getParent()));
    if (MO.readsReg() && Source.findOperand(Id, At, /*Writes=*/false) == NoId)
      MO.setIsUndef();
    MO.setReg(siblingOf(Id, colorAt(Id, At, MO)));
  }
}

void SplitRegisters::assign(Register Reg, ValueId Id, Color Which) {
  const RegisterFile::ClassInfo &Wide = *Source.Sources[Id].Class;
  const TargetRegisterClass *Class = Context.MRI.getRegClass(Reg);
  MCRegister Physical = Wide.Registers[Which];
  // A register outside the value's first class needs one that suits it and all
  // its operands.
  if (!Class->contains(Physical) ||
      Class != Context.MRI.getRegClass(Source.Sources[Id].Reg)) {
    if (!Class->contains(Physical))
      Class = Wide.Class;
    for (const MachineOperand &MO : Context.MRI.reg_nodbg_operands(Reg))
      Class = MO.getParent()->getRegClassConstraintEffect(
          MO.getOperandNo(), Class, &Context.TII, &Context.TRI);
    Context.MRI.setRegClass(Reg, Class);
  }
  assert(Class && Class->contains(Physical) && "an operand refuses its color");
  Assigned.push_back(Reg);
  // Filling the matrix takes time, and only hints and sub-register lanes need
  // it.
  if (FollowsHints || Context.MRI.subRegLivenessEnabled())
    Context.Matrix->assign(Context.LIS.getInterval(Reg), Physical);
  else
    Context.VRM.assignVirt2Phys(Reg, Physical);
}

/// Returns whether there were any.
bool SplitRegisters::eraseDeadDefs(const Home &Owner, Register Sibling) {
  // This marks them.
  Context.LIS.createAndComputeVirtRegInterval(Sibling);
  auto IsOwnOrNone = [&](const MachineOperand &MO) {
    return MO.getReg().isVirtual()
               ? is_contained(make_second_range(Owner.Siblings), MO.getReg())
               : !MO.getReg() || Context.MRI.isReserved(MO.getReg());
  };
  SmallSetVector<MachineInstr *, 4> Dead;
  for (MachineInstr &Def : Context.MRI.def_instructions(Sibling))
    if (Def.getNumExplicitDefs() == 1 && Def.allDefsAreDead() &&
        !Def.isBundled() && Def.wouldBeTriviallyDead() &&
        Def.getOperand(0).getReg() == Sibling &&
        !Def.getOperand(0).readsReg() && all_of(Def.all_uses(), IsOwnOrNone))
      Dead.insert(&Def);
  for (MachineInstr *Def : Dead) {
    Context.forgetFlags(*Def);
    Context.LIS.RemoveMachineInstrFromMaps(*Def);
    Def->eraseFromParent();
  }
  return !Dead.empty();
}

void SplitRegisters::finishValue(ValueId Id) {
  Register Original = Source.Sources[Id].Reg;
  if (!Values[Id].IsSplit)
    return assign(Original, Id, Colors[Task.Values[Id].FirstOperand]);
  if (Values[Id].Slot != VirtRegMap::NO_STACK_SLOT)
    assignSlot(Original, Values[Id].Slot);
  // A plan may rebuild a value for an edge after which nothing reads it, and
  // AArch64 expands a dead constant into code that fails the verifier.
  bool MayHaveDeadDefs = Values[Id].HasLostRead ||
                         Source.Sources[Id].RematDef ||
                         Source.Sources[Id].ArgumentLoad;
  for (bool Again = MayHaveDeadDefs; std::exchange(Again, false);) {
    for (auto [Which, Reg] : Values[Id].Siblings)
      Again |= Which != InMemory && eraseDeadDefs(Values[Id], Reg);
    for (auto [Which, Reg] : Values[Id].Siblings)
      if (Again && Which != InMemory)
        Context.LIS.removeInterval(Reg);
  }
  SmallVectorImpl<Register> &Parts = Values[Id].Parts;
  for (auto [Which, Reg] : Values[Id].Siblings) {
    if (Which == InMemory)
      continue;
    size_t First = Parts.size();
    Context.computeIntervals(Reg, Parts);
    for (Register Part : drop_begin(Parts, First))
      assign(Part, Id, Which);
  }
}

void SplitRegisters::assignUndefinedRegisters() {
  for (unsigned Index : seq(Context.MRI.getNumVirtRegs())) {
    Register Reg = Register::index2VirtReg(Index);
    if (Context.MRI.reg_nodbg_empty(Reg) || Context.VRM.hasPhys(Reg))
      continue;
    Context.LIS.getInterval(Reg);
    Context.VRM.assignVirt2Phys(
        Reg, Context.Registers.anyRegister(Context.MRI.getRegClass(Reg)));
  }
}

void SplitRegisters::renameOperands() {
  for (ValueId Id = 0; Id < Values.size(); ++Id)
    if (Values[Id].IsSplit)
      renameOperands(Id);
}

void SplitRegisters::redirectArgumentLoads() {
  for (auto [Each, Original] : zip(Values, Source.Sources))
    if (Original.ArgumentLoad && Each.Slot != VirtRegMap::NO_STACK_SLOT)
      loadFromSlotInstead(*Original.ArgumentLoad, Each.Slot);
}

void SplitRegisters::assignRegisters() {
  for (ValueId Id = 0; Id < Values.size(); ++Id)
    finishValue(Id);
  assignUndefinedRegisters();
  if (FollowsHints)
    followTargetHints(Context, Assigned);
  for (auto [Each, Original] : zip(Values, Source.Sources))
    if (Each.IsSplit) {
      // What the parts do not cover keeps the old name, and so the slot.
      Context.DebugVariables->splitRegister(Original.Reg, Each.Parts,
                                            Context.LIS);
      Context.LIS.removeInterval(Original.Reg);
    }
}
