#ifndef DLHYBRID_LIB_ALLOCATOR_PIECES_FIXEDINTERFERENCE_H
#define DLHYBRID_LIB_ALLOCATOR_PIECES_FIXEDINTERFERENCE_H

#include "Pieces/MaskTimeline.h"
#include "Pieces/PieceGraph.h"

namespace dlhybrid {

/// What takes registers away whatever the allocation is: fixed ranges,
/// clobbers, and being outside the frame.
class FixedInterference {
public:
  FixedInterference(const Problem &Input, const FrameRegion &Frame);

  /// Narrows the colors of one value's pieces.
  void restrict(ValueId Id, llvm::MutableArrayRef<Piece> Pieces,
                const PieceGraph &Graph);

  /// The read point of the first position that clobbers within Points, or else
  /// their end.
  Point firstClobber(Span Points) const;

  /// The lanes that the code holds at a point, or that lack a frame there.
  LaneMask lanesAt(unsigned BankIndex, Point At) const {
    return Taken[BankIndex].at(At);
  }

private:
  struct SharedRange {
    ValueId Value;
    Span Points;
    LaneMask Lane;
  };

  void addFixedRanges(const Bank &TheBank, MaskTimeline &Lanes);
  uint64_t kindsWithin(Span Points) const;

  Point PointCount;
  /// For each bank, the lanes that no value may use, but for SharedRanges.
  llvm::SmallVector<MaskTimeline, 2> Taken;
  std::vector<SharedRange> SharedRanges;
  uint64_t AllKinds = 0;
  /// Most functions have one kind, and need no table.
  std::optional<MaskTimeline> ClobberKinds;
  const std::vector<Clobber> &Clobbers;
  /// For each point, how many clobbers come before it.
  std::vector<uint32_t> ClobbersBefore;
};

} // namespace dlhybrid

#endif
