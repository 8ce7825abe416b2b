#include "Pieces/FixedInterference.h"

#include "llvm/ADT/STLExtras.h"

#include <numeric>

using namespace dlhybrid;

FixedInterference::FixedInterference(const Problem &Input,
                                     const FrameRegion &Frame)
    : PointCount(readPoint(Input.positionCount())), Clobbers(Input.Clobbers),
      ClobbersBefore(PointCount + 1) {
  for (const Bank &Each : Input.Banks) {
    MaskTimeline &Lanes = Taken.emplace_back(PointCount);
    for (auto [Id, TheBlock] : llvm::enumerate(Input.Blocks))
      if (!Frame.contains(Id))
        Lanes.add(TheBlock.span(), Each.CalleeSaved);
    addFixedRanges(Each, Lanes);
  }
  llvm::stable_sort(SharedRanges,
                    [](const SharedRange &A, const SharedRange &B) {
                      return A.Value < B.Value;
                    });
  for (const Clobber &Each : Clobbers) {
    AllKinds |= bitAt(Each.Kind);
    ++ClobbersBefore[Each.At + 1];
  }
  std::partial_sum(ClobbersBefore.begin(), ClobbersBefore.end(),
                   ClobbersBefore.begin());
  if (llvm::popcount(AllKinds) < 2)
    return;
  ClobberKinds.emplace(PointCount);
  for (const Clobber &Each : Clobbers)
    ClobberKinds->add({Each.At, Each.At + 1}, bitAt(Each.Kind));
}

// A value may share a lane with its copy, wherever nothing else holds it.
void FixedInterference::addFixedRanges(const Bank &TheBank,
                                       MaskTimeline &Lanes) {
  MaskTimeline Twice(PointCount);
  for (const FixedRange &Range : TheBank.Fixed) {
    LaneMask Lane = bitAt(Range.Lane);
    for (Point At = Range.Points.Begin; At < Range.Points.End; ++At)
      if (Lanes.at(At) & Lane)
        Twice.add({At, At + 1}, Lane);
    Lanes.add(Range.Points, Lane);
  }
  for (const FixedRange &Range : TheBank.Fixed) {
    if (Range.CopyOf == NoId)
      continue;
    LaneMask Lane = bitAt(Range.Lane);
    for (Point At = Range.Points.Begin; At < Range.Points.End; ++At) {
      Point Begin = At;
      while (At < Range.Points.End && !(Twice.at(At) & Lane))
        ++At;
      if (Begin < At)
        SharedRanges.push_back({Range.CopyOf, {Begin, At}, Lane});
    }
  }
}

uint64_t FixedInterference::kindsWithin(Span Points) const {
  bool Any = ClobbersBefore[Points.Begin] != ClobbersBefore[Points.End];
  if (!ClobberKinds)
    return Any ? AllKinds : 0;
  return Any ? ClobberKinds->unionOver(Points) : 0;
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
    Taken[BankIndex].remove(End->Points, End->Lane);

  for (Piece &Part : Pieces) {
    LaneMask Lanes = 0;
    uint64_t Kinds = 0;
    for (Span Points : Graph.spansOf(Part)) {
      Lanes |= Taken[BankIndex].unionOver(Points);
      Kinds |= kindsWithin(Points);
    }
    Part.Allowed &= ~Colors.colorsTouching(Lanes);
    for (unsigned Kind : BitsOf(Kinds))
      Part.Allowed &= ~Colors.Class->ClobberedBy[Kind];
    Part.CrossesClobber = Kinds != 0;
  }

  for (const SharedRange &Each : llvm::make_range(First, End))
    Taken[BankIndex].add(Each.Points, Each.Lane);
}

Point FixedInterference::firstClobber(Span Points) const {
  uint32_t First = ClobbersBefore[Points.Begin];
  if (First == ClobbersBefore[Points.End])
    return Points.End;
  return readPoint(positionOf(Clobbers[First].At));
}
