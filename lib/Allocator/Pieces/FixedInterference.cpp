#include "Pieces/FixedInterference.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

FixedInterference::FixedInterference(const Problem &Input,
                                     const FrameRegion &Frame)
    : PointCount(readPoint(Input.positionCount())), ClobberKinds(PointCount),
      Clobbers(Input.Clobbers), ClobbersBefore(PointCount + 1) {
  for (const Bank &Each : Input.Banks) {
    addFixedRanges(Each);
    for (auto [Id, TheBlock] : llvm::enumerate(Input.Blocks))
      if (!Frame.contains(Id))
        Taken.back().add(TheBlock.span(), Each.CalleeSaved);
  }
  llvm::stable_sort(SharedRanges,
                    [](const SharedRange &A, const SharedRange &B) {
                      return A.Value < B.Value;
                    });
  for (const Clobber &Each : Clobbers) {
    ClobberKinds.add({Each.At, Each.At + 1}, bitAt(Each.Kind));
    ++ClobbersBefore[Each.At + 1];
  }
  for (Point At = 0; At < PointCount; ++At)
    ClobbersBefore[At + 1] += ClobbersBefore[At];
}

void FixedInterference::addFixedRanges(const Bank &TheBank) {
  MaskTimeline &BankTaken = Taken.emplace_back(PointCount);
  MaskTimeline &BankShared = Shared.emplace_back(PointCount);
  for (const FixedRange &Range : TheBank.Fixed) {
    LaneMask Lane = bitAt(Range.Lane);
    if (Range.CopyOf == NoId || (BankShared.unionOver(Range.Points) & Lane)) {
      BankTaken.add(Range.Points, Lane);
      continue;
    }
    BankShared.add(Range.Points, Lane);
    SharedRanges.push_back({Range.CopyOf, Range.Points, Lane});
  }
}

void FixedInterference::restrict(ValueId Id,
                                 llvm::MutableArrayRef<Piece> Pieces,
                                 const PieceGraph &Graph) {
  const ClassColors &Colors = Graph.classColorsOf(Id);
  uint32_t BankIndex = Colors.Class->Bank;
  auto First = llvm::partition_point(
      SharedRanges, [&](const SharedRange &Each) { return Each.Value < Id; });
  auto End = First;
  for (; End != SharedRanges.end() && End->Value == Id; ++End)
    Shared[BankIndex].remove(End->Points, End->Lane);

  for (Piece &Part : Pieces) {
    LaneMask Lanes = 0;
    uint64_t Kinds = 0;
    for (Span Points : Graph.spansOf(Part)) {
      Lanes |= Taken[BankIndex].unionOver(Points) |
               Shared[BankIndex].unionOver(Points);
      if (ClobbersBefore[Points.Begin] != ClobbersBefore[Points.End])
        Kinds |= ClobberKinds.unionOver(Points);
    }
    Part.Allowed &= ~Colors.colorsTouching(Lanes);
    for (unsigned Kind : BitsOf(Kinds))
      Part.Allowed &= ~Colors.Class->ClobberedBy[Kind];
    Part.CrossesClobber = Kinds != 0;
  }

  for (const SharedRange &Each : llvm::make_range(First, End))
    Shared[BankIndex].add(Each.Points, Each.Lane);
}

Point FixedInterference::firstClobber(Span Points) const {
  uint32_t First = ClobbersBefore[Points.Begin];
  if (First == ClobbersBefore[Points.End])
    return Points.End;
  return readPoint(positionOf(Clobbers[First].At));
}
