#ifndef DLHYBRID_LIB_ALLOCATOR_PLACEMENT_PLANWRITER_H
#define DLHYBRID_LIB_ALLOCATOR_PLACEMENT_PLANWRITER_H

#include "Placement/Assignment.h"

namespace dlhybrid {

/// Turns a complete assignment into moves that can run one after another.
/// Returns a piece in a cycle of copies that nothing can break, or NoId.
PieceId writePlan(const Assignment &State, Plan &Result);

} // namespace dlhybrid

#endif
