#ifndef DLHYBRID_LIB_ALLOCATOR_SEARCH_SEARCH_H
#define DLHYBRID_LIB_ALLOCATOR_SEARCH_SEARCH_H

#include "Placement/Placer.h"

#include "dlhybrid/Allocator/Allocation.h"

namespace dlhybrid {

/// Lowers the cost of a complete assignment, within a budget of work that grows
/// with the effort and with the size of the function.
void improve(Placer &Work, const AllocatorOptions &Options,
             AllocatorStatistics &Statistics);

} // namespace dlhybrid

#endif
