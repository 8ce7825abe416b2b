#include "Values/Cells.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace dlhybrid::checker {

/// Enough for any register: the size of a part is a 16-bit number of bytes.
constexpr unsigned MaxPieces = 18;

static Cell take(Cell &Next, unsigned Count) {
  return std::exchange(Next, Next + Count);
}

/// x86 gives half-precision floats a class of four bytes, and may spill two.
static unsigned bytesOfValues(const TargetRegisterClass &RC,
                              const TargetRegisterInfo &TRI) {
  bool HoldsHalves = all_of(
      make_range(TRI.legalclasstypes_begin(RC), TRI.legalclasstypes_end(RC)),
      [](MVT Type) { return Type == MVT::f16; });
  return HoldsHalves ? 2 : TRI.getRegSizeInBits(RC).getKnownMinValue() / 8;
}

Cells::Cells(const MachineFunction &MF, const Snapshot &Before,
             const RegisterShapes &Shapes, Program &P)
    : MF(MF), Before(Before), Shapes(Shapes), P(P),
      VirtualNames(Before.Classes.size()) {
  P.NumNames = P.NumLocations = Shapes.numCells();
  Nowhere = take(P.NumLocations, MaxPieces);
}

View Cells::name(Register Reg, unsigned SubReg) {
  if (!Reg.isVirtual())
    return Shapes.of(Reg);
  const TargetRegisterClass &RC = Before.classOf(Reg);
  View Whole = Shapes.of(RC.getRegister(0));
  unsigned Bytes = bytesOfValues(RC, Shapes.TRI);
  Cell &Base = VirtualNames[Reg.virtRegIndex()];
  if (!Base)
    Base = P.NumNames;
  Cell Next = Base;
  for (Part &Member : Whole) {
    Member.narrow(Bytes / Whole.size());
    Member.First = 0;
    Member.Capacity = Member.Count;
    Member.Base = take(Next, Member.Count);
  }
  P.NumNames = std::max(P.NumNames, Next);
  return select(Whole, Reg, SubReg);
}

View Cells::select(const View &Whole, Register Reg, unsigned SubReg) const {
  if (!SubReg)
    return Whole;
  const TargetRegisterInfo &TRI = Shapes.TRI;
  MCRegister Model =
      TRI.getSubClassWithSubReg(&Before.classOf(Reg), SubReg)->getRegister(0);
  View Selected;
  for (Part Sub : Shapes.of(TRI.getSubReg(Model, SubReg))) {
    for (auto [InModel, Member] : zip(Shapes.of(Model), Whole)) {
      if (InModel.Base != Sub.Base)
        continue;
      Sub.narrow(Member.Bytes);
      Sub.Base = Member.Base;
      Sub.Capacity = Member.Capacity;
      Selected.push_back(Sub);
      break;
    }
  }
  return Selected;
}

View Cells::slot(int FrameIndex, View Shape) {
  unsigned Size = MF.getFrameInfo().getObjectSize(FrameIndex);
  // The extra piece is the scalable part of a vector.
  unsigned Capacity = countPieces(Size) + 1;
  unsigned Offset = 0;
  for (Part &Member : Shape) {
    auto [Entry, IsNew] = Slots.try_emplace({FrameIndex, Offset});
    if (IsNew) {
      Entry->second = take(P.NumLocations, Capacity);
      unsigned Group = slotGroup(FrameIndex);
      P.Groups[Group].push_back({Entry->second, Capacity});
    }
    Offset += Member.Bytes;
    Member.narrow(Size);
    Member.Base = Entry->second;
    Member.First = 0;
    Member.Capacity = Member.Count;
  }
  return Shape;
}

View Cells::slotFor(int FrameIndex, const MachineOperand &Original) {
  Register Reg = Original.getReg();
  return select(slot(FrameIndex, name(Reg)), Reg, Original.getSubReg());
}

View Cells::constant(unsigned Id, View Shape) {
  for (auto [Index, Member] : enumerate(Shape)) {
    auto [Entry, IsNew] = Constants.try_emplace({Id, Index});
    if (IsNew)
      Entry->second = take(P.NumLocations, MaxPieces);
    Member.Base = Entry->second;
    Member.First = 0;
  }
  return Shape;
}

View Cells::spareNames(View Shape) {
  for (Part &Member : Shape)
    Member.Base = take(P.NumNames, Member.Capacity);
  return Shape;
}

View Cells::spareLocations(View Shape) {
  for (Part &Member : Shape)
    Member.Base = take(P.NumLocations, Member.Capacity);
  return Shape;
}

unsigned Cells::slotGroup(int FrameIndex) {
  auto [Entry, IsNew] = SlotGroups.try_emplace(FrameIndex, P.Groups.size());
  if (IsNew)
    P.Groups.emplace_back();
  return Entry->second;
}

unsigned Cells::maskGroup(const uint32_t *Mask) {
  auto [Entry, IsNew] = MaskGroups.try_emplace(Mask, P.Groups.size());
  if (IsNew)
    P.Groups.push_back(Shapes.clobberedBy(Mask));
  return Entry->second;
}

std::string Cells::describe(Cell Location) const {
  if (Location < Shapes.numCells())
    return "$" +
           StringRef(Shapes.TRI.getName(Shapes.registerWith(Location))).lower();
  for (auto [FrameIndex, Group] : SlotGroups)
    for (CellRange Range : P.Groups[Group])
      if (Location - Range.Begin < Range.Count)
        return formatv("%stack.{0}", FrameIndex);
  for (const auto &Entry : Constants)
    if (Location - Entry.second < MaxPieces)
      return "a constant";
  return "";
}

} // namespace dlhybrid::checker
