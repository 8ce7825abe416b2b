#include "Debug/Places.h"
#include "Target/TargetTraits.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/PseudoSourceValue.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/CodeGen/TargetLowering.h"
#include "llvm/Target/TargetMachine.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

/// The destination and the source. AArch64's hook knows no move of a vector
/// register.
std::optional<std::pair<Register, Register>> findCopy(const MachineInstr &MI) {
  if (auto Copy =
          MI.getMF()->getSubtarget().getInstrInfo()->isCopyLikeInstr(MI))
    return {{Copy->Destination->getReg(), Copy->Source->getReg()}};
  static constexpr StringLiteral Moves[] = {"FMOVDr",  "FMOVSr",  "FMOVXDr",
                                            "FMOVDXr", "FMOVWSr", "FMOVSWr"};
  StringRef Opcode = opcodeNameOf(MI);
  if (is_contained(Moves, Opcode) ||
      ((Opcode == "ORRv16i8" || Opcode == "ORRv8i8") &&
       MI.getOperand(1).getReg() == MI.getOperand(2).getReg()))
    return {{MI.getOperand(0).getReg(), MI.getOperand(1).getReg()}};
  return std::nullopt;
}

/// The registers that a plain load or store moves, from the lowest address up.
/// AArch64's hooks know no pairs.
SmallVector<Register, 2> findMoved(const MachineInstr &MI) {
  StringRef Opcode = opcodeNameOf(MI);
  auto Consume = [&](std::initializer_list<StringRef> Starts) {
    return any_of(Starts,
                  [&](StringRef Start) { return Opcode.consume_front(Start); });
  };
  bool IsPair = Consume({"LDP", "STP"});
  if ((IsPair || Consume({"LDR", "LDUR", "STR", "STUR"})) &&
      Consume({"B", "H", "W", "X", "S", "D", "Q"}) &&
      is_contained({"ui", "i", "pre", "post"}, Opcode)) {
    unsigned First = Opcode.starts_with("p");
    if (IsPair)
      return {MI.getOperand(First).getReg(), MI.getOperand(First + 1).getReg()};
    return {MI.getOperand(First).getReg()};
  }
  const TargetInstrInfo &TII = *MI.getMF()->getSubtarget().getInstrInfo();
  int Slot = 0;
  if (!MI.getMF()->getTarget().getTargetTriple().isX86())
    return {};
  if (Register Reg = MI.mayStore() ? TII.isStoreToStackSlotPostFE(MI, Slot)
                                   : TII.isLoadFromStackSlotPostFE(MI, Slot))
    return {Reg};
  return {};
}

} // namespace

bool dlhybrid::callsOutlinedCode(const MachineInstr &MI) {
  return MI.isCall() && MI.getNumOperands() && MI.getOperand(0).isGlobal() &&
         MI.getOperand(0).getGlobal()->getName().starts_with(
             "OUTLINED_FUNCTION_");
}

Places::Places(const MachineFunction &MF)
    : MF(MF), TRI(*MF.getSubtarget().getRegisterInfo()) {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  for (int Index :
       seq(Frame.getObjectIndexBegin(), Frame.getObjectIndexEnd())) {
    if (Frame.isDeadObjectIndex(Index) ||
        Frame.isVariableSizedObjectIndex(Index))
      continue;
    Register Base;
    StackOffset FromBase =
        MF.getSubtarget().getFrameLowering()->getFrameIndexReference(MF, Index,
                                                                     Base);
    bool IsArgument = Frame.isFixedObjectIndex(Index) &&
                      Frame.isImmutableObjectIndex(Index) &&
                      !Frame.isAliasedObjectIndex(Index);
    bool IsPlain = Frame.getStackID(Index) == TargetStackID::Default &&
                   !FromBase.getScalable();
    bool IsSlot = IsPlain &&
                  (IsArgument || Frame.isSpillSlotObjectIndex(Index)) &&
                  isInt<32>(Frame.getObjectOffset(Index)) &&
                  MF.getDataLayout().isLittleEndian();
    Object Each{Frame.getObjectOffset(Index), Frame.getObjectSize(Index),
                IsSlot, Base, FromBase.getFixed()};
    auto Known = ByAddress.try_emplace({Base, Each.FromBase}, Each).first;
    if (IsPlain)
      ByIndex.emplace(Index, Each);
    if (IsSlot) {
      Known->second = Each;
      Slots.push_back(Each);
    }
  }
  stable_sort(Slots, [](const Object &A, const Object &B) {
    return A.Offset < B.Offset;
  });
}

unsigned Places::bytesOf(MCRegister Reg) const {
  auto [Known, IsNew] = RegisterBytes.try_emplace(Reg.id(), 0);
  if (IsNew)
    for (const TargetRegisterClass *Class : TRI.regclasses())
      if (Class->contains(Reg))
        Known->second = std::max<unsigned>(
            Known->second, TRI.getRegSizeInBits(*Class).getKnownMinValue() / 8);
  return Known->second;
}

Place Places::inRegister(MCRegister Reg, unsigned Bytes) const {
  if (!Bytes || Bytes > Place::MostBytes)
    return {Place::InRegister, 0, static_cast<int32_t>(Reg.id())};
  auto [Known, IsNew] = LowParts.try_emplace({Reg.id(), Bytes}, Reg.id());
  if (IsNew)
    for (MCRegister Part : TRI.subregs(Reg))
      if (!TRI.getSubRegIdxOffset(TRI.getSubRegIndex(Reg, Part)) &&
          bytesOf(Part) >= Bytes && TRI.isSubRegister(Known->second, Part))
        Known->second = Part.id();
  return {Place::InRegister, static_cast<uint8_t>(Bytes),
          static_cast<int32_t>(Known->second)};
}

Place Places::narrow(Place Whole, unsigned Bytes) const {
  return {Whole.Kind, static_cast<uint8_t>(Bytes),
          Whole.Kind == Place::InSlot ? Whole.Id
                                      : inRegister(Whole.Id, Bytes).Id};
}

const Places::Object *Places::objectNear(Register Base,
                                         int64_t FromBase) const {
  auto Next = ByAddress.upper_bound({Base, FromBase});
  if (Next != ByAddress.begin() && std::prev(Next)->second.Base == Base)
    return &std::prev(Next)->second;
  return Next != ByAddress.end() && Next->second.Base == Base ? &Next->second
                                                              : nullptr;
}

const Places::Object *Places::objectOf(int Index) const {
  auto Found = ByIndex.find(Index);
  return Found == ByIndex.end() ? nullptr : &Found->second;
}

const Places::Object *Places::slotAt(int64_t Offset) const {
  auto Next = partition_point(
      Slots, [&](const Object &Slot) { return Slot.Offset <= Offset; });
  if (Next == Slots.begin())
    return nullptr;
  const Object &Slot = *std::prev(Next);
  return Offset < Slot.Offset + Slot.Bytes ? &Slot : nullptr;
}

std::optional<Place> Places::accessed(const MachineMemOperand &Access) const {
  const auto *Source =
      dyn_cast_or_null<FixedStackPseudoSourceValue>(Access.getPseudoValue());
  if (!Source || !Access.getSize().hasValue() ||
      Access.getSize().isScalable() ||
      MF.getFrameInfo().getStackID(Source->getFrameIndex()) !=
          TargetStackID::Default)
    return std::nullopt;
  int64_t Offset = MF.getFrameInfo().getObjectOffset(Source->getFrameIndex()) +
                   Access.getOffset();
  uint64_t Bytes = Access.getSize().getValue().getFixedValue();
  if (!slotAt(Offset) || Bytes > Place::MostBytes)
    return std::nullopt;
  return Place{Place::InSlot, static_cast<uint8_t>(Bytes),
               static_cast<int32_t>(Offset)};
}

SmallVector<Places::Transfer, 2>
Places::transfersOf(const MachineInstr &MI) const {
  SmallVector<Transfer, 2> Found;
  auto Whole = [&](Register Reg) {
    return inRegister(Reg, MF.getRegInfo().isReserved(Reg) ? 0 : bytesOf(Reg));
  };
  if (MI.memoperands_empty()) {
    if (auto Copy = findCopy(MI))
      Found.push_back({Whole(Copy->first), Whole(Copy->second)});
    return Found;
  }
  SmallVector<Place, 2> Accessed;
  for (const MachineMemOperand *Access : MI.memoperands())
    if (std::optional<Place> Slot = accessed(*Access))
      Accessed.push_back(*Slot);
  if (Accessed.size() != MI.getNumMemOperands())
    return Found;
  sort(Accessed);
  SmallVector<Register, 2> Moved = findMoved(MI);
  if (Moved.size() == Accessed.size())
    for (auto [Reg, Slot] : zip(Moved, Accessed))
      Found.push_back(MI.mayStore() ? Transfer{Slot, Whole(Reg)}
                                    : Transfer{Whole(Reg), Slot});
  return Found;
}

SmallVector<std::pair<int64_t, int64_t>, 2>
Places::storesOf(const MachineInstr &MI) const {
  SmallVector<std::pair<int64_t, int64_t>, 2> Written;
  if (!MI.mayStore() && !MI.isCall())
    return Written;
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  for (const MachineMemOperand *Access : MI.memoperands())
    if (const auto *Source = dyn_cast_or_null<FixedStackPseudoSourceValue>(
            Access->getPseudoValue());
        Source && Access->isStore() &&
        Frame.getStackID(Source->getFrameIndex()) == TargetStackID::Default) {
      int64_t Start = Frame.getObjectOffset(Source->getFrameIndex());
      Written.emplace_back(
          Start, Start + Frame.getObjectSize(Source->getFrameIndex()));
    }
  // Merging two stores may have lost what they write. A push writes no slot.
  auto IsBase = [&](const MachineOperand &MO) {
    return objectNear(MO.getReg(), 0);
  };
  Register Stack = MF.getSubtarget()
                       .getTargetLowering()
                       ->getStackPointerRegisterToSaveRestore();
  if (callsOutlinedCode(MI) ||
      (MI.memoperands_empty() && !MI.isCall() && !MI.isInlineAsm() &&
       any_of(MI.all_uses(), IsBase) && !MI.definesRegister(Stack, &TRI)))
    Written.emplace_back(INT32_MIN, INT32_MAX);
  return Written;
}

bool Places::destroys(const MachineInstr &MI, Place Where) const {
  if (Where.Kind == Place::InSlot)
    return any_of(storesOf(MI), [&](std::pair<int64_t, int64_t> Written) {
      return Written.first < Where.Id + Where.Bytes &&
             Where.Id < Written.second;
    });
  if (Where.Kind != Place::InRegister)
    return false;
  return MI.modifiesRegister(Where.Id, &TRI) ||
         (callsOutlinedCode(MI) &&
          MachineOperand::clobbersPhysReg(
              TRI.getCallPreservedMask(MF, CallingConv::C), Where.Id));
}
