#ifndef DLHYBRID_LIB_ALLOCATOR_PLACEMENT_PLANWRITER_H
#define DLHYBRID_LIB_ALLOCATOR_PLACEMENT_PLANWRITER_H

#include "Placement/Assignment.h"

namespace dlhybrid {

/// Turns a complete assignment into moves that can run one after another.
Plan writePlan(const Assignment &State);

} // namespace dlhybrid

#endif
