#include "Motion/Proposal.h"

#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/IR/Function.h"

using namespace dlhybrid;
using namespace llvm;

void Proposal::move(MachineInstr &MI, MachineInstr &Place) {
  remove(MI);
  Arrivals[&Place].push_back(&MI);
}

void Proposal::repeat(ArrayRef<MachineInstr *> Steps, MachineInstr &Place,
                      ArrayRef<MachineInstr *> Readers,
                      ArrayRef<Register> Lost) {
  Repetitions.push_back(
      {InstrList(Steps), InstrList(Readers), &Place, to_vector<2>(Lost)});
  Arrivals.try_emplace(&Place);
}

void Proposal::remove(MachineInstr &MI) { Departures[&MI] = MI.getParent(); }

// One copy serves a block, so it goes as high there as it can.
Register Proposal::copyAside(Register Input, MachineInstr &Reader) {
  MachineBasicBlock &MBB = *Reader.getParent();
  const VNInfo *Value = Context.valueRead(Input, Reader);
  Register &Aside = Asides[{Value, &MBB}];
  if (Aside)
    return Aside;
  Aside = Context.createRegister(Context.MRI.getRegClass(Input));
  MachineInstr *Def = Context.LIS.getInstructionFromIndex(Value->def);
  auto Place = Def && Def->getParent() == &MBB
                   ? next_nodbg(MachineBasicBlock::iterator(Def), MBB.end())
                   : MBB.SkipPHIsLabelsAndDebug(MBB.begin());
  Copies.push_back(BuildMI(Context.MF, DebugLoc(),
                           Context.TII.get(TargetOpcode::COPY), Aside)
                       .addReg(Input));
  InstrList &There = Arrivals[&*Place];
  There.insert(There.begin(), Copies.back());
  return Aside;
}

void Proposal::makeCopies(const Repetition &Each) {
  SmallDenseMap<Register, Register> NewNames;
  for (Register Input : Each.Lost)
    NewNames[Input] = copyAside(Input, *Each.Steps.front());
  for (const MachineInstr *Step : Each.Steps) {
    MachineInstr *Copy = Context.MF.CloneMachineInstr(Step);
    Copy->setDebugLoc({});
    Register Result = Context.resultOf(*Step);
    if (Register &Name = NewNames[Result]; !Name)
      Name = Context.createRegister(Context.MRI.getRegClass(Result));
    for (MachineOperand &MO : Copy->operands())
      if (MO.isReg() && NewNames.contains(MO.getReg()))
        MO.setReg(NewNames[MO.getReg()]);
    Copies.push_back(Copy);
    Arrivals[Each.Place].push_back(Copy);
  }
  Register Result = Context.resultOf(*Each.Steps.back());
  for (MachineInstr *Reader : Each.Readers)
    for (MachineOperand &MO : Reader->all_uses())
      if (MO.getReg() == Result) {
        OldInputs.emplace_back(&MO, Result);
        MO.setReg(NewNames[Result]);
      }
}

void Proposal::detachAll() {
  for (MachineBasicBlock *MBB : make_first_range(OldOrders))
    for (MachineInstr &MI : make_early_inc_range(*MBB))
      MBB->remove(&MI);
}

void Proposal::reanalyze() {
  Context.LIS.getSlotIndexes()->reanalyze(Context.MF);
  Context.LIS.reanalyze(Context.MF);
  Context.VRM.grow();
}

Proposal::Origin Proposal::originOf(const MachineOperand &Debug) const {
  if (!Context.LIS.hasInterval(Debug.getReg()))
    return nullptr;
  SlotIndex At =
      Context.LIS.getSlotIndexes()->getIndexBefore(*Debug.getParent());
  const VNInfo *Value =
      Context.LIS.getInterval(Debug.getReg()).Query(At).valueOutOrDead();
  if (!Value)
    return nullptr;
  if (Value->isPHIDef())
    return Context.LIS.getMBBFromIndex(Value->def);
  return Context.LIS.getInstructionFromIndex(Value->def);
}

void Proposal::apply() {
  if (Context.MF.getFunction().getSubprogram())
    for (MachineBasicBlock &MBB : Context.MF)
      for (MachineInstr &MI : MBB)
        if (MI.isDebugValue())
          for (MachineOperand &MO : MI.debug_operands())
            if (MO.isReg() && MO.getReg().isVirtual())
              OldOrigins.emplace_back(&MO, originOf(MO));
  for (const Repetition &Each : Repetitions)
    makeCopies(Each);
  for (MachineInstr *MI :
       concat<MachineInstr *>(to_vector(make_first_range(Arrivals)),
                              to_vector(make_first_range(Departures))))
    if (InstrList &Order = OldOrders[MI->getParent()]; Order.empty())
      append_range(Order, make_pointer_range(*MI->getParent()));
  detachAll();
  for (auto &[MBB, Order] : OldOrders)
    for (MachineInstr *MI : Order) {
      for (MachineInstr *Arrival : Arrivals.lookup(MI))
        MBB->push_back(Arrival);
      if (!Departures.contains(MI))
        MBB->push_back(MI);
    }
  reanalyze();
}

void Proposal::undo() {
  detachAll();
  for (auto &[MBB, Order] : OldOrders)
    MBB->insert(MBB->end(), Order.begin(), Order.end());
  for (auto [Input, Reg] : OldInputs)
    Input->setReg(Reg);
  for (MachineInstr *Copy : Copies)
    Context.MF.deleteMachineInstr(Copy);
  reanalyze();
}

void Proposal::keep() {
  for (auto [Debug, Before] : OldOrigins)
    if (Debug->getReg() && (Before.isNull() || originOf(*Debug) != Before))
      Debug->getParent()->setDebugValueUndef();
  for (auto [MI, Home] : Departures)
    if (!MI->getParent())
      Context.MF.deleteMachineInstr(MI);
    // A line must not seem to run where it does not.
    else if (MI->getParent() != Home)
      MI->setDebugLoc({});
}
