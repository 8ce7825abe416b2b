#ifndef DLHYBRID_LIB_ALLOCATOR_SEARCH_REPACKING_H
#define DLHYBRID_LIB_ALLOCATOR_SEARCH_REPACKING_H

#include "Placement/Placer.h"

namespace dlhybrid {

/// In a full block a value may be in memory though a register is free at every
/// point, because it is never the same one for long. No mutation of a few
/// values cures that. So where a block spills for several times
/// LeastGain, all its own values are packed anew, end to end. The total never
/// rises.
void repackBlocks(Placer &Work, Cost LeastGain);

} // namespace dlhybrid

#endif
