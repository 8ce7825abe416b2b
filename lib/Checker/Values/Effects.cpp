#include "Values/Effects.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace dlhybrid::checker {

Effects::Effects(const MachineFunction &MF, Cells &Map, Program &P)
    : MRI(MF.getRegInfo()), TRI(*MF.getSubtarget().getRegisterInfo()), Map(Map),
      P(P) {}

bool Effects::hasName(Register Reg) const {
  return Reg.isVirtual() || (Reg && !MRI.isReserved(Reg));
}

View Effects::nameOf(const MachineOperand &Original) {
  return Map.name(Original.getReg(), Original.getSubReg());
}

void Effects::add(Step::Kind Action, CellRange To, Cell From) {
  if (To.Count)
    P.Nodes[Current].Steps.push_back({Action, To.Count, To.Begin, From});
}

void Effects::addAll(Step::Kind Action, const View &Written) {
  for (const Part &Member : Written)
    add(Action, Member.written());
}

void Effects::transfer(Step::Kind Action, const View &To, const View &From,
                       Step::Kind ToRest) {
  for (auto [Index, Member] : enumerate(To)) {
    CellRange Written = Member.written();
    uint32_t Count = 0;
    if (Index < From.size()) {
      Count = std::min(Member.Count, From[Index].Count);
      add(Action, {Written.Begin, Count}, From[Index].read().Begin);
    }
    add(ToRest, {Written.Begin + Count, Written.Count - Count});
  }
}

// `undef %0.sub_32bit = MOV32rr` calls the upper half undefined, yet later code
// relies on the zeros that the hardware puts there.
void Effects::transferResult(Step::Kind Action, const View &To,
                             const View &From) {
  auto Widen = [](View Parts) {
    for (Part &Member : Parts)
      Member.Count = Member.written().Count;
    return Parts;
  };
  transfer(Action, Widen(To), Widen(From),
           Action == Step::Move ? Step::Clobber : Step::Lose);
}

void Effects::forgetOtherLanes(const MachineOperand &Def) {
  if (Def.getSubReg() && Def.isUndef())
    addAll(Step::Undefine, Map.name(Def.getReg()));
}

void Effects::copyName(const MachineInstr &Copy) {
  const MachineOperand &To = Copy.getOperand(0), &From = Copy.getOperand(1);
  if (!hasName(To.getReg()))
    return;
  if (From.isUndef())
    return undefineResults(Copy);
  View Source = nameOf(From);
  Step::Kind Action = hasName(From.getReg()) ? Step::Rename : Step::Bind;
  if (TRI.regsOverlap(To.getReg(), From.getReg()) ||
      Copy.getNumOperands() > 2) {
    View Spare = Map.spareNames(Source);
    transfer(Action, Spare, Source, Step::Undefine);
    Source = Spare;
    Action = Step::Rename;
  }
  forgetOtherLanes(To);
  transfer(Action, nameOf(To), Source, Step::Undefine);
}

void Effects::nameConstant(const MachineInstr &Original, unsigned Id) {
  for (const MachineOperand &Def : Original.all_defs())
    if (Def.getReg().isPhysical())
      addAll(Step::Lose, nameOf(Def));
  const MachineOperand &Result = Original.getOperand(0);
  forgetOtherLanes(Result);
  View Name = nameOf(Result);
  if (auto Found = Arguments.find(&Original); Found != Arguments.end())
    return transferResult(Step::Rename, Name, Found->second);
  transferResult(Step::Bind, Name, Map.constant(Id, Name));
}

const Effects::Memo &Effects::memoOf(const MachineInstr &Derivation) {
  auto [Entry, IsNew] = Memos.try_emplace(&Derivation);
  if (IsNew) {
    for (const MachineOperand &Use : Derivation.all_uses())
      Entry->second.Inputs.push_back(Use.getReg().isVirtual() && !Use.isUndef()
                                         ? Map.spareNames(nameOf(Use))
                                         : View());
    Entry->second.Result = Map.spareLocations(nameOf(Derivation.getOperand(0)));
  }
  return Entry->second;
}

void Effects::remember(const MachineInstr &Derivation) {
  const Memo &Latest = memoOf(Derivation);
  for (auto [Use, Input] : zip(Derivation.all_uses(), Latest.Inputs))
    transfer(Step::Rename, Input, nameOf(Use), Step::Undefine);
  addAll(Step::Clobber, Latest.Result);
}

void Effects::nameDerived(const MachineInstr &Derivation) {
  loseResults(Derivation);
  transferResult(Step::Bind, nameOf(Derivation.getOperand(0)),
                 memoOf(Derivation).Result);
}

void Effects::undefineResults(const MachineInstr &Original) {
  forgetOtherLanes(Original.getOperand(0));
  addAll(Step::Undefine, nameOf(Original.getOperand(0)));
}

void Effects::loseResults(const MachineInstr &Original) {
  for (const MachineOperand &Def : Original.all_defs()) {
    forgetOtherLanes(Def);
    addAll(Step::Lose, nameOf(Def));
  }
}

void Effects::copyRegister(const MachineInstr &Copy) {
  MCRegister To = Copy.getOperand(0).getReg();
  MCRegister From = Copy.getOperand(1).getReg();
  if (Copy.getOperand(1).isUndef())
    return clobber(To);
  if (To == From)
    return;
  View Source = Map.location(From);
  if (TRI.regsOverlap(To, From)) {
    View Spare = Map.spareLocations(Source);
    transfer(Step::Move, Spare, Source, Step::Clobber);
    transfer(Step::Move, Map.location(To), Spare, Step::Clobber);
    return addAll(Step::Clobber, Spare);
  }
  transfer(Step::Move, Map.location(To), Source, Step::Clobber);
}

void Effects::setToConstant(MCRegister Reg, unsigned Id) {
  const View &Target = Map.location(Reg);
  transferResult(Step::Move, Target, Map.constant(Id, Target));
}

void Effects::deriveAgain(
    const MachineInstr &Emitted,
    ArrayRef<std::pair<const MachineInstr *, Placement>> Candidates) {
  const View &Target = Map.location(Emitted.getOperand(0).getReg());
  View Result = Map.spareLocations(Target);
  for (const auto &[Derivation, Places] : Candidates) {
    const Memo &Latest = memoOf(*Derivation);
    uint32_t FirstRead = P.Reads.size();
    for (auto [Use, Input] : zip(Derivation->all_uses(), Latest.Inputs))
      addReads(Input, Use, Emitted, Places[Use.getOperandNo()], 0);
    uint32_t NumReads = P.Reads.size() - FirstRead;
    if (!NumReads)
      continue;
    for (auto [To, From] : zip(Result, Latest.Result)) {
      add(Step::Guard, {FirstRead, NumReads});
      add(Step::Equate,
          {To.written().Begin,
           std::min(To.written().Count, From.written().Count)},
          From.written().Begin);
    }
  }
  transferResult(Step::Move, Target, Result);
  addAll(Step::Clobber, Result);
}

void Effects::storeConstant(int Slot, const MachineOperand &Def, unsigned Id) {
  clobberSlot(Slot);
  View Target = Map.slotFor(Slot, Def);
  transferResult(Step::Move, Target, Map.constant(Id, Target));
}

void Effects::store(int Slot, const View &Registers) {
  clobberSlot(Slot);
  transfer(Step::Move, Map.slot(Slot, Registers), Registers, Step::Clobber);
}

void Effects::load(int Slot, const View &Registers) {
  transfer(Step::Move, Registers, Map.slot(Slot, Registers), Step::Clobber);
}

void Effects::clobber(MCRegister Reg) {
  if (Reg && !TRI.isConstantPhysReg(Reg))
    addAll(Step::Clobber, Map.location(Reg));
}

void Effects::clobberSlot(int Slot) {
  add(Step::ClobberGroup, {Map.slotGroup(Slot), 1});
}

void Effects::clobberUnread(MCRegister Whole, const MachineInstr &MI,
                            ArrayRef<Register> Results) {
  SmallVector<CellRange> Kept;
  for (Register Result : Results)
    for (const Part &Member : Map.location(Result))
      Kept.push_back(Member.written());
  for (const MachineOperand &Use : MI.all_uses())
    if (!Use.isUndef())
      for (const Part &Member : Map.location(Use.getReg()))
        Kept.push_back(Member.read());
  for (const Part &Member : Map.location(Whole))
    for (Cell Each :
         seq(Member.read().Begin, Member.read().Begin + Member.Count))
      if (none_of(Kept, [&](CellRange Range) {
            return Each - Range.Begin < Range.Count;
          }))
        add(Step::Clobber, {Each, 1});
}

void Effects::clobberSideResults(const MachineInstr &MI,
                                 ArrayRef<Register> Results) {
  for (const MachineOperand &Def : MI.all_defs())
    if (none_of(Results, [&](Register Result) {
          return Result && Def.getReg() &&
                 TRI.regsOverlap(Result, Def.getReg());
        }))
      clobber(Def.getReg());
    else if (!is_contained(Results, Def.getReg()))
      clobberUnread(Def.getReg(), MI, Results);
}

void Effects::clobberMask(const uint32_t *Mask) {
  if (Mask)
    add(Step::ClobberGroup, {Map.maskGroup(Mask), 1});
}

void Effects::receive(MCRegister Reg) {
  clobber(Reg);
  transfer(Step::Bind, Map.name(Reg), Map.location(Reg), Step::Undefine);
}

void Effects::receiveInSlot(int Slot, const MachineInstr &Load, unsigned Id) {
  storeConstant(Slot, Load.getOperand(0), Id);
  View Name = Arguments[&Load] = Map.spareNames(nameOf(Load.getOperand(0)));
  transferResult(Step::Bind, Name, Map.constant(Id, Name));
}

View Effects::locate(const MachineOperand &Original,
                     const MachineInstr &Emitted, Place Where) {
  switch (Where.In) {
  case Place::Fixed:
    return Map.location(Original.getReg());
  case Place::Operand: {
    // Later passes may give an undef use any register.
    const MachineOperand &MO = Emitted.getOperand(Where.Index);
    return MO.isUse() && MO.isUndef() ? View() : Map.location(MO.getReg());
  }
  case Place::Slot:
    return Map.slotFor(Where.Index, Original);
  case Place::Constant:
    return Map.constant(Where.Index, nameOf(Original));
  }
  llvm_unreachable("all places are handled");
}

void Effects::addReads(const View &Wanted, const MachineOperand &Use,
                       const MachineInstr &Emitted, Place Where,
                       unsigned Reading) {
  auto Add = [&](Cell Name, Cell Location, unsigned Count) {
    if (Count)
      P.Reads.push_back({Name, Location, static_cast<uint16_t>(Count),
                         static_cast<uint16_t>(Reading), Use.getOperandNo(),
                         Use.getParent(), &Emitted});
  };
  View Found = locate(Use, Emitted, Where);

  for (auto [Index, Member] : enumerate(Wanted)) {
    CellRange Names = Member.read();
    uint32_t Count = 0;
    if (Index < Found.size()) {
      Count = std::min(Member.Count, Found[Index].Count);
      Add(Names.Begin, Found[Index].read().Begin, Count);
    }
    Add(Names.Begin + Count, Map.nowhere(), Names.Count - Count);
  }
}

void Effects::execute(const MachineInstr &Original, const MachineInstr &Emitted,
                      ArrayRef<Placement> Ways) {
  uint32_t FirstRead = P.Reads.size();
  for (auto [Reading, Places] : enumerate(Ways))
    for (const MachineOperand &Use : Original.all_uses())
      if (!Use.isUndef() && hasName(Use.getReg()))
        addReads(nameOf(Use), Use, Emitted, Places[Use.getOperandNo()],
                 Reading);
  add(Step::Check,
      {FirstRead, static_cast<uint32_t>(P.Reads.size()) - FirstRead});

  const Placement &Places = Ways.front();
  for (const MachineOperand &MO : Original.operands())
    if (MO.isRegMask())
      clobberMask(MO.getRegMask());
  for (const MachineOperand &Def : Original.all_defs()) {
    Place Where = Places[Def.getOperandNo()];
    if (Where.In == Place::Slot)
      clobberSlot(Where.Index);
    else
      clobber(Where.In == Place::Operand
                  ? Emitted.getOperand(Where.Index).getReg()
                  : Def.getReg());
    forgetOtherLanes(Def);
  }
  for (const MachineOperand &Def : Original.all_defs())
    if (hasName(Def.getReg()))
      transferResult(Step::Bind, nameOf(Def),
                     locate(Def, Emitted, Places[Def.getOperandNo()]));
  if (auto Found = Memos.find(&Original); Found != Memos.end())
    transferResult(Step::Move, Found->second.Result,
                   locate(Original.getOperand(0), Emitted, Places[0]));
}

} // namespace dlhybrid::checker
