#ifndef DLHYBRID_LIB_ALLOCATOR_DRIVER_ATTEMPT_H
#define DLHYBRID_LIB_ALLOCATOR_DRIVER_ATTEMPT_H

#include "Placement/PlaceTrace.h"
#include "Placement/Placer.h"
#include "Placement/PlanWriter.h"

#include "dlhybrid/Allocator/Allocation.h"

#include <cstdlib>

namespace dlhybrid {

/// One allocation, for one choice of where the frame is.
class Attempt {
public:
  /// Predicts and corrects.
  Attempt(const PieceGraph &Graph, const AllocatorOptions &Options);

  bool isLegal() const { return Impossible == NoId; }
  bool keepsToFrame() const { return !Moves.LeavesFrame; }
  Cost total() const { return Moves.Total; }
  const Assignment &state() const { return State; }
  uint64_t work() const { return State.work(); }

  /// Never raises the total.
  void search();
  /// Call it last.
  Allocation finish();

private:
  PieceId predictAndCorrect();
  Schedule schedule() const;

  const AllocatorOptions &Options;
  const PieceGraph &Graph;
  Assignment State;
  Placer Work;
  PlaceTrace Trace;
  AllocatorStatistics Statistics;
  Schedule Moves;
  PieceId Impossible = NoId;
};

/// Whether a search from this total could end below Goal. It seldom gains a
/// third. A total is negative if the plan drops more code than it adds.
inline bool searchMayBeat(Cost Total, Cost Goal) {
  return 3 * (Total - Goal) < std::abs(Total);
}

} // namespace dlhybrid

#endif
