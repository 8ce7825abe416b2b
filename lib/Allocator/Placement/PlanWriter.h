#ifndef DLHYBRID_LIB_ALLOCATOR_PLACEMENT_PLANWRITER_H
#define DLHYBRID_LIB_ALLOCATOR_PLACEMENT_PLANWRITER_H

#include "Placement/Assignment.h"

namespace dlhybrid {

/// The moves of a complete assignment, in an order in which they can run.
struct Schedule {
  std::vector<Move> Moves;
  /// The true cost. The assignment's own total cannot see cycles of copies, nor
  /// exactly which values use a slot.
  Cost Total = 0;
  /// A slot is used outside the frame's region, so Total means nothing.
  bool LeavesFrame = false;
  /// A piece in a cycle of copies that nothing can break, or NoId.
  PieceId Stuck = NoId;
};

Schedule scheduleMoves(const Assignment &State);

Plan writePlan(const Assignment &State, Schedule Moves);

} // namespace dlhybrid

#endif
