#ifndef DLHYBRID_LIB_ALLOCATOR_PLACEMENT_OPERANDMATCHER_H
#define DLHYBRID_LIB_ALLOCATOR_PLACEMENT_OPERANDMATCHER_H

#include "Placement/InterferenceQuery.h"

namespace dlhybrid {

/// Frees a register for operands that must have one.
///
/// It spills single pieces of other values, which is always legal and takes
/// constant time. If only other such operands are in the way, it searches for a
/// matching among them.
class OperandMatcher {
public:
  OperandMatcher(Assignment &State, InterferenceQuery &Query)
      : State(State), Query(Query) {}

  /// Makes room for an unplaced window, and appends the pieces that it moved.
  /// Returns the piece for which there is no room, or NoId.
  PieceId makeRoom(llvm::ArrayRef<PieceId> Pieces, LaneMask Banned,
                   llvm::SmallVectorImpl<PieceId> &Moved);

private:
  bool match(PieceId Id, LaneMask &Taken);
  bool matchAt(PieceId Id, Color Which, LaneMask &Taken);
  Price lossAt(PieceId Id, Color Which) const;
  void moveTo(PieceId Id, Place To);

  Assignment &State;
  InterferenceQuery &Query;
  llvm::SmallVectorImpl<PieceId> *Touched = nullptr;
  /// Whether a lane that failed on one path may be tried on another.
  bool Backtracks = false;
  /// The pieces whose registers are being cleared, which must keep them. A read
  /// and a write may both get one lane.
  llvm::SmallVector<PieceId, 8> Path;
  unsigned StepsLeft = 0;
};

} // namespace dlhybrid

#endif
