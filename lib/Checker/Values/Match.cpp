#include "Values/Match.h"
#include "Facts/TargetFacts.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/MachineConstantPool.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/StackMaps.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/Constant.h"

using namespace llvm;

namespace dlhybrid::checker {

static bool isVirtual(const MachineOperand &MO) {
  return MO.isReg() && MO.getReg().isVirtual();
}

static bool isImplicit(const MachineOperand &MO) {
  return MO.isReg() && MO.isImplicit();
}

/// An asm may claim to use memory, which only restrains later passes.
static bool claimsMemory(const MachineOperand &Expected,
                         const MachineOperand &Emitted) {
  return Expected.getParent()->isInlineAsm() &&
         Expected.getOperandNo() == InlineAsm::MIOp_ExtraInfo &&
         Emitted.isImm() &&
         Emitted.getImm() == (Expected.getImm() | InlineAsm::Extra_MayLoad |
                              InlineAsm::Extra_MayStore);
}

/// Whether \p Emitted is \p Expected, but for the choice of a register.
static bool corresponds(const MachineOperand &Expected,
                        const MachineOperand &Emitted) {
  if (!isVirtual(Expected))
    return Expected.isIdenticalTo(Emitted) || claimsMemory(Expected, Emitted);
  return Emitted.isReg() && Emitted.getReg().isPhysical() &&
         Emitted.isDef() == Expected.isDef();
}

/// The rewriter drops an implicit operand when it adds one that covers it.
static bool wasAbsorbed(const MachineOperand &Expected,
                        const MachineInstr &Emitted) {
  const auto &TRI = *Emitted.getMF()->getSubtarget().getRegisterInfo();
  return isImplicit(Expected) && Expected.getReg().isPhysical() &&
         any_of(Emitted.operands(), [&](const MachineOperand &MO) {
           return MO.isReg() && MO.getReg() && MO.isDef() == Expected.isDef() &&
                  TRI.isSubRegisterEq(MO.getReg(), Expected.getReg());
         });
}

static bool onlyImplicitFrom(const MachineInstr &MI, unsigned Index) {
  return all_of(drop_begin(MI.operands(), Index), isImplicit);
}

/// Pairs the operands of two instructions of the same form.
static std::optional<Placement> align(const MachineInstr &Expected,
                                      const MachineInstr &Emitted) {
  if (Expected.getOpcode() != Emitted.getOpcode())
    return std::nullopt;
  Placement Places(Expected.getNumOperands());
  unsigned Next = 0;
  for (auto [MO, Where] : zip(Expected.operands(), Places)) {
    if (Next < Emitted.getNumOperands() &&
        corresponds(MO, Emitted.getOperand(Next))) {
      if (isVirtual(MO))
        Where = {Place::Operand, static_cast<int>(Next)};
      ++Next;
    } else if (!wasAbsorbed(MO, Emitted)) {
      return std::nullopt;
    }
  }
  if (!onlyImplicitFrom(Emitted, Next))
    return std::nullopt;
  return Places;
}

static bool isStackMap(const MachineInstr &MI) {
  return is_contained({TargetOpcode::STACKMAP, TargetOpcode::PATCHPOINT,
                       TargetOpcode::STATEPOINT},
                      MI.getOpcode());
}

static bool haveSameDefs(const MachineInstr &Original, const Placement &A,
                         const Placement &B) {
  return all_of(Original.all_defs(), [&](const MachineOperand &Def) {
    return A[Def.getOperandNo()] == B[Def.getOperandNo()];
  });
}

Matcher::Matcher(MachineFunction &MF, const Snapshot &Before,
                 const Formulas &Known)
    : MF(MF), TII(*MF.getSubtarget().getInstrInfo()),
      TRI(*MF.getSubtarget().getRegisterInfo()), Before(Before), Known(Known) {}

Matcher::~Matcher() { MF.getRegInfo().clearVirtRegs(); }

static SmallVector<Placement, 1> matchSum(const MachineInstr &Original,
                                          const MachineInstr &Emitted) {
  auto Summands = findSummands(Original, Emitted);
  if (!Summands)
    return {};
  // The summands may come in either order.
  SmallVector<Placement, 1> Ways;
  do {
    Placement &Places = Ways.emplace_back(Original.getNumOperands());
    Places[0] = {Place::Operand, 0};
    for (auto [Input, Index] : enumerate(*Summands))
      Places[1 + Input] = {Place::Operand, Index};
    for (const MachineOperand &MO : Original.implicit_operands())
      if (isVirtual(MO))
        Places[MO.getOperandNo()] = Places[MO.isUse()];
  } while (std::next_permutation(Summands->begin(), Summands->end()));
  return Ways;
}

SmallVector<Placement, 1> Matcher::match(const MachineInstr &Original,
                                         MachineInstr &Emitted) {
  SmallVector<Placement, 1> Ways = matchInOrder(Original, Emitted);
  if (Ways.empty())
    Ways = matchSum(Original, Emitted);
  if (Original.isCommutable() && !Emitted.mayLoadOrStore() &&
      Original.isRegTiedToDefOperand(1))
    for (unsigned Input : seq(2U, Original.getNumExplicitOperands()))
      if (std::optional<Placement> Way = recommute(Original, Emitted, Input))
        Ways.push_back(*Way);
  if (Ways.empty() ||
      !multipliesByFixedRegister(TII.getName(Original.getOpcode())))
    return Ways;
  unsigned Explicit = Original.getNumExplicitOperands() - 1;
  Register Fixed = Original.getDesc().implicit_uses().front();
  int Implicit = Original.findRegisterUseOperandIdx(Fixed, nullptr);
  int Chosen = Emitted.findRegisterUseOperandIdx(Fixed, nullptr);
  Placement Swapped = Ways.front();
  Swapped[Implicit] =
      std::exchange(Swapped[Explicit], {Place::Operand, Chosen});
  Ways.push_back(Swapped);
  return Ways;
}

SmallVector<Placement, 1> Matcher::matchInOrder(const MachineInstr &Original,
                                                MachineInstr &Emitted) {
  if (std::optional<Placement> Same = align(Original, Emitted))
    return {*Same};
  SmallVector<Placement, 1> Ways;
  if (isStackMap(Original) || Original.isInlineAsm()) {
    if (std::optional<Placement> Folded =
            Original.isInlineAsm() ? matchAssembly(Original, Emitted)
                                   : matchStackMap(Original, Emitted))
      Ways.push_back(*Folded);
    return Ways;
  }
  if (const MachineOperand *Slot = Before.findSpillSlot(Emitted);
      Slot && loadsExtractedLane(Original, Emitted)) {
    Placement &Places = Ways.emplace_back(Original.getNumOperands());
    Places[1] = {Place::Slot, Slot->getIndex()};
    Places[0] = {Place::Operand, 0};
    return Ways;
  }
  for (const Fold &F : listFolds(Original, Emitted))
    if (std::optional<Placement> Folded = refold(Original, Emitted, F))
      if (Ways.empty() || haveSameDefs(Original, Ways.front(), *Folded))
        Ways.push_back(*Folded);
  return Ways;
}

unsigned Matcher::bitsOf(const MachineOperand &Original) const {
  if (Original.getSubReg())
    return TRI.getSubRegIdxSize(Original.getSubReg());
  return TRI.getRegSizeInBits(Before.classOf(Original.getReg()))
      .getKnownMinValue();
}

/// In a stack map, memory is four operands: a tag, a size, a slot, an offset.
std::optional<Place> Matcher::matchStackMapSlot(const MachineOperand &Original,
                                                const MachineInstr &Emitted,
                                                unsigned Index) {
  if (!isVirtual(Original) || Index + 4 > Emitted.getNumOperands())
    return std::nullopt;
  const MachineOperand *Memory = &Emitted.getOperand(Index);
  auto Is = [&](unsigned I, int64_t Value) {
    return Memory[I].isImm() && Memory[I].getImm() == Value;
  };
  unsigned SubReg = Original.getSubReg();
  if (!Is(0, StackMaps::IndirectMemRefOp) || !Memory[1].isImm() ||
      Memory[1].getImm() * 8 < bitsOf(Original) || !Memory[2].isFI() ||
      !Is(3, SubReg ? TRI.getSubRegIdxOffset(SubReg) / 8 : 0))
    return std::nullopt;
  int Slot = Memory[2].getIndex();
  if (Before.isSpillSlot(Slot))
    return Place{Place::Slot, Slot};
  for (const MachineInstr *Load : Known.constantDefsOf(Original.getReg()))
    if (int Loaded = 0;
        TII.isLoadFromStackSlot(*Load, Loaded) && Loaded == Slot)
      return Place{Place::Constant,
                   static_cast<int>(*Known.findConstant(*Load))};
  return std::nullopt;
}

std::optional<Placement> Matcher::matchStackMap(const MachineInstr &Original,
                                                const MachineInstr &Emitted) {
  if (Original.getOpcode() != Emitted.getOpcode())
    return std::nullopt;
  // A statepoint's defs are the relocated values of the uses tied to them.
  bool Relocates = Original.getOpcode() == TargetOpcode::STATEPOINT;
  unsigned First = Relocates ? Original.getNumExplicitDefs() : 0;
  unsigned Next = Relocates ? Emitted.getNumExplicitDefs() : 0;
  unsigned FirstFoldable = TII.getPatchpointUnfoldableRange(Original).second;
  Placement Places(Original.getNumOperands());
  for (unsigned I = First; I < Original.getNumOperands(); ++I) {
    const MachineOperand &MO = Original.getOperand(I);
    if (Next == Emitted.getNumOperands())
      return std::nullopt;
    if (corresponds(MO, Emitted.getOperand(Next))) {
      if (isVirtual(MO))
        Places[I] = {Place::Operand, static_cast<int>(Next)};
      ++Next;
    } else if (auto Memory = matchStackMapSlot(MO, Emitted, Next);
               Memory && I >= FirstFoldable) {
      Places[I] = *Memory;
      Next += 4;
    } else {
      return std::nullopt;
    }
    if (!Relocates || !isVirtual(MO) || !MO.isTied())
      continue;
    Place Def = Places[I];
    if (Def.In == Place::Constant ||
        (Def.In == Place::Operand && !Emitted.getOperand(Def.Index).isTied()))
      return std::nullopt;
    if (Def.In == Place::Operand)
      Def.Index = Emitted.findTiedOperandIdx(Def.Index);
    Places[Original.findTiedOperandIdx(I)] = Def;
  }
  if (!onlyImplicitFrom(Emitted, Next))
    return std::nullopt;
  return Places;
}

/// An input that is marked as foldable has become the address of a slot.
std::optional<Placement> Matcher::matchAssembly(const MachineInstr &Original,
                                                const MachineInstr &Emitted) {
  const MachineOperand *Slot = Before.findSpillSlot(Emitted);
  if (!Slot || Original.getOpcode() != Emitted.getOpcode() ||
      !Emitted.mayLoad())
    return std::nullopt;
  unsigned Folded = Slot->getOperandNo();
  SmallVector<MachineOperand, 5> Address;
  TII.getFrameIndexOperands(Address, Slot->getIndex());
  InlineAsm::Flag Memory(InlineAsm::Kind::Mem, Address.size());
  Memory.setMemConstraint(InlineAsm::ConstraintCode::m);
  if (Folded >= Original.getNumOperands() ||
      !isVirtual(Original.getOperand(Folded)) ||
      Original.getOperand(Folded).isDef() ||
      Original.getOperand(Folded).isTied() ||
      Original.getOperand(Folded).getSubReg() ||
      !Original.mayFoldInlineAsmRegOp(Folded) ||
      !Emitted.getOperand(Folded - 1)
           .isIdenticalTo(MachineOperand::CreateImm(Memory)) ||
      Emitted.getNumOperands() <
          Original.getNumOperands() + Address.size() - 1 ||
      !std::equal(Address.begin(), Address.end(), Slot,
                  std::mem_fn(&MachineOperand::isIdenticalTo)))
    return std::nullopt;
  Placement Places(Original.getNumOperands());
  Places[Folded] = {Place::Slot, Slot->getIndex()};
  for (const MachineOperand &MO : Original.operands()) {
    unsigned Index = MO.getOperandNo();
    if (Index == Folded || Index == Folded - 1)
      continue;
    unsigned Moved = Index < Folded ? Index : Index + Address.size() - 1;
    const MachineOperand &Now = Emitted.getOperand(Moved);
    bool AddsLoad = Index == InlineAsm::MIOp_ExtraInfo &&
                    Now.getImm() == (MO.getImm() | InlineAsm::Extra_MayLoad);
    if (!AddsLoad && !corresponds(MO, Now))
      return std::nullopt;
    if (isVirtual(MO))
      Places[Index] = {Place::Operand, static_cast<int>(Moved)};
  }
  return Places;
}

/// Folding a vector of all zeros or ones adds it to the constant pool, so that
/// is tried only where it is there already.
static bool readsUniformPoolEntry(const MachineInstr &MI) {
  const auto &Pool = MI.getMF()->getConstantPool()->getConstants();
  return any_of(MI.operands(), [&](const MachineOperand &MO) {
    if (!MO.isCPI() || Pool[MO.getIndex()].isMachineConstantPoolEntry())
      return false;
    const Constant *Value = Pool[MO.getIndex()].Val.ConstVal;
    return Value->isNullValue() || Value->isAllOnesValue();
  });
}

/// Each operand alone, and all operands of one register together. A def stands
/// for the use that is tied to it.
static SmallVector<SmallVector<unsigned, 2>>
listOperandSets(const MachineInstr &MI) {
  SmallVector<SmallVector<unsigned, 2>> Sets;
  SmallMapVector<Register, SmallVector<unsigned, 2>, 4> ByRegister;
  for (const MachineOperand &MO : MI.explicit_operands()) {
    if (!isVirtual(MO) || (MO.isUse() && MO.isTied()))
      continue;
    Sets.push_back({MO.getOperandNo()});
    ByRegister[MO.getReg()].push_back(MO.getOperandNo());
  }
  for (const auto &Entry : ByRegister)
    if (Entry.second.size() > 1)
      Sets.push_back(Entry.second);
  return Sets;
}

SmallVector<Matcher::Fold> Matcher::listFolds(const MachineInstr &Original,
                                              const MachineInstr &Emitted) {
  SmallVector<Fold> Folds;
  const MachineOperand *Slot = Before.findSpillSlot(Emitted);
  for (const auto &Operands : listOperandSets(Original)) {
    if (Slot) {
      Folds.push_back({Operands, {Place::Slot, Slot->getIndex()}, nullptr});
      continue;
    }
    const MachineOperand &MO = Original.getOperand(Operands.front());
    if (MO.isDef())
      continue;
    for (const MachineInstr *Load : Known.constantDefsOf(MO.getReg())) {
      Place Value = {Place::Constant,
                     static_cast<int>(*Known.findConstant(*Load))};
      if (Load->canFoldAsLoad() && bitsOf(MO) <= bitsOf(Load->getOperand(0)) &&
          (Load->getNumExplicitOperands() > 1 ||
           readsUniformPoolEntry(Emitted)))
        Folds.push_back({Operands, Value, Load});
    }
  }
  return Folds;
}

/// Inserts a copy of \p Original in which each operand has a virtual register
/// of its own, to be recognised by. Tied operands share, as do \p Together.
MachineInstr &Matcher::insertTrial(const MachineInstr &Original,
                                   MachineInstr &Position,
                                   ArrayRef<unsigned> Together) {
  MachineInstr &Trial = *MF.CloneMachineInstr(&Original);
  for (MachineOperand &MO : Trial.operands()) {
    if (!isVirtual(MO))
      continue;
    unsigned Index = MO.getOperandNo(), Leader = Index;
    if (MO.isUse() && MO.isTied())
      Leader = Trial.findTiedOperandIdx(Index);
    else if (is_contained(Together, Index))
      Leader = Together.front();
    MO.setReg(Leader == Index ? MF.getRegInfo().createVirtualRegister(
                                    &Before.classOf(MO.getReg()))
                              : Trial.getOperand(Leader).getReg());
  }
  Position.getParent()->insert(Position.getIterator(), &Trial);
  return Trial;
}

/// The target is asked to swap the updated input with another, and the answer
/// must be what was emitted. Another form may set the flags in another way.
std::optional<Placement> Matcher::recommute(const MachineInstr &Original,
                                            MachineInstr &Emitted,
                                            unsigned Input) {
  if (!isVirtual(Original.getOperand(1)) ||
      !isVirtual(Original.getOperand(Input)) ||
      any_of(Original.all_defs(), [](const MachineOperand &Def) {
        return !isVirtual(Def) && !Def.isDead();
      }))
    return std::nullopt;
  MachineInstr &Trial = insertTrial(Original, Emitted, {});
  unsigned First = 1, Second = Input;
  Register Updated = Trial.getOperand(First).getReg();
  std::optional<Placement> Places;
  if (TII.findCommutedOpIndices(Trial, First, Second) &&
      TII.commuteInstruction(Trial, /*NewMI=*/false, First, Second) &&
      Trial.getOperand(Input).getReg() == Updated)
    Places = align(Trial, Emitted);
  bool KeepsOperands = Trial.getNumOperands() == Original.getNumOperands();
  Trial.eraseFromParent();
  if (!Places || !KeepsOperands)
    return std::nullopt;
  std::swap((*Places)[1], (*Places)[Input]);
  return Places;
}

/// Only the target knows the memory form of an instruction. So it is asked to
/// fold the original again, and the answer must be what was emitted.
std::optional<Placement> Matcher::refold(const MachineInstr &Original,
                                         MachineInstr &Emitted, const Fold &F) {
  MachineInstr &Trial = insertTrial(Original, Emitted, F.Operands);
  SmallVector<Register, 8> Tags;
  for (const MachineOperand &MO : Trial.operands())
    Tags.push_back(isVirtual(MO) ? MO.getReg() : Register());
  MachineInstr *Folded = nullptr;
  if (F.Load) {
    MachineInstr &Load = insertTrial(*F.Load, Trial, {});
    Folded = TII.foldMemoryOperand(Trial, F.Operands, Load);
    Load.eraseFromParent();
  } else {
    Folded = TII.foldMemoryOperand(Trial, F.Operands, F.Memory.Index);
  }
  Trial.eraseFromParent();
  if (!Folded)
    return std::nullopt;

  std::optional<Placement> Places;
  if (std::optional<Placement> OfFolded = align(*Folded, Emitted)) {
    Places.emplace(Tags.size());
    for (auto [MO, Tag, Where] : zip(Original.operands(), Tags, *Places)) {
      if (!Tag)
        continue;
      int Index = MO.isDef() ? Folded->findRegisterDefOperandIdx(Tag, nullptr)
                             : Folded->findRegisterUseOperandIdx(Tag, nullptr);
      Where = Index < 0 ? F.Memory : (*OfFolded)[Index];
    }
  }
  Folded->eraseFromParent();
  return Places;
}

} // namespace dlhybrid::checker
