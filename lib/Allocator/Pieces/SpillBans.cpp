#include "Pieces/SpillBans.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

const Span *SpillBans::firstBanEndingAfter(Point At) const {
  auto Found = llvm::partition_point(Input.StackBans,
                                     [&](Span Ban) { return Ban.End <= At; });
  return Found == Input.StackBans.end() ? nullptr : &*Found;
}

bool SpillBans::confines(const Value &TheValue) const {
  if (TheValue.Rematerialize != Remat::Never)
    return false;
  if (!Input.Classes[TheValue.Class].CanSpill)
    return true;
  if (Input.StackBans.empty())
    return false;
  for (uint32_t Id = TheValue.FirstSegment; Id < TheValue.EndSegment; ++Id) {
    // A write is affected by the read points on both its sides.
    Span Points = Input.Segments[Id];
    const Span *Ban = firstBanEndingAfter(readPoint(positionOf(Points.Begin)));
    if (Ban && Ban->Begin <= Points.End)
      return true;
  }
  return false;
}

bool SpillBans::confinesAny() const {
  return llvm::any_of(Input.Values,
                      [&](const Value &Each) { return confines(Each); });
}

bool SpillBans::bansMove(const Value &TheValue, Position Before) const {
  if (TheValue.Rematerialize != Remat::Never)
    return false;
  const Span *Ban = firstBanEndingAfter(readPoint(Before));
  return !Input.Classes[TheValue.Class].CanSpill ||
         (Ban && Ban->Begin <= readPoint(Before));
}

bool SpillBans::bansFold(const Value &TheValue, const Operand &Use) const {
  if (Use.Fold == Folding::Undefined && Input.Classes[TheValue.Class].CanSpill)
    return false;
  return bansMove(TheValue, Use.At) ||
         (Use.Writes && bansMove(TheValue, Use.At + 1));
}

Point SpillBans::nextBorder(Span Points) const {
  Position Start = positionOf(Points.Begin);
  const Span *Ban = firstBanEndingAfter(readPoint(Start));
  if (!Ban)
    return Points.End;
  Position First = positionOf(Ban->Begin + 1), End = positionOf(Ban->End + 1);
  return std::min(Points.End, readPoint(First > Start + 1 ? First - 1 : End));
}
