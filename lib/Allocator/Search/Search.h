#ifndef DLHYBRID_LIB_ALLOCATOR_SEARCH_SEARCH_H
#define DLHYBRID_LIB_ALLOCATOR_SEARCH_SEARCH_H

#include "Placement/PlaceTrace.h"
#include "Placement/Placer.h"

#include "dlhybrid/Allocator/Allocation.h"

namespace dlhybrid {

/// Lowers the cost of a complete assignment, within a budget of work that grows
/// with the effort and with the size of the function.
void improve(Placer &Work, const AllocatorOptions &Options,
             AllocatorStatistics &Statistics, PlaceTrace &Trace);

/// The least gain that is worth a try at this effort.
Cost leastGain(const Problem &Input, const AllocatorOptions &Options);

} // namespace dlhybrid

#endif
