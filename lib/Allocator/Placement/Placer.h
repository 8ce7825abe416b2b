#ifndef DLHYBRID_LIB_ALLOCATOR_PLACEMENT_PLACER_H
#define DLHYBRID_LIB_ALLOCATOR_PLACEMENT_PLACER_H

#include "Placement/OperandMatcher.h"
#include "Placement/Splitter.h"

namespace dlhybrid {

/// Rips pieces up and places them again. Correction and search are built on it.
class Placer {
public:
  static constexpr Cost NoLimit = INT64_MAX;

  explicit Placer(Assignment &State);

  /// The pieces of one value nearest to Seeds, which belong to it.
  Window windowAround(llvm::ArrayRef<PieceId> Seeds);
  /// Goes back to a copy of Assignment::places().
  void restore(llvm::ArrayRef<Place> Places);

  /// Places a window anew, by force if need be, and appends the pieces of other
  /// values that had to move. Returns the piece that cannot be placed, or NoId.
  PieceId place(llvm::ArrayRef<PieceId> Pieces,
                llvm::SmallVectorImpl<PieceId> &Moved);

  /// Rips up the windows around Seeds, and places them in the order in which
  /// their values first appear. Gives up, leaving pieces unplaced, once the
  /// total passes Limit.
  bool replace(llvm::ArrayRef<PieceId> Seeds, Cost Limit);

  /// Calls replace(), and undoes it unless the total rose by at most Slack.
  bool tryReplacing(llvm::ArrayRef<PieceId> Seeds, Cost Slack = -1);

  Assignment &State;
  Splitter Split;
  InterferenceQuery Query;

private:
  PieceId placeByForce(llvm::ArrayRef<PieceId> Pieces,
                       llvm::SmallVectorImpl<PieceId> &Moved);
  bool mustExceed(llvm::ArrayRef<PieceId> Pieces,
                  llvm::ArrayRef<Place> Proposal, Cost Limit) const;
  void queueWindows(llvm::ArrayRef<PieceId> Seeds, size_t FirstPending);

  OperandMatcher Matcher;
  std::vector<bool> InWindow;
  std::vector<Window> Queue;
};

} // namespace dlhybrid

#endif
