#ifndef DLHYBRID_LIB_ALLOCATOR_SEARCH_REGISTERSWAP_H
#define DLHYBRID_LIB_ALLOCATOR_SEARCH_REGISTERSWAP_H

#include "Placement/Assignment.h"

namespace dlhybrid {

/// Tries to remove each copy that costs LeastGain or more, by exchanging its
/// two registers along a chain of pieces. That spills nothing and asks nothing
/// of the splitter, so it can afford to reach much further than a mutation.
/// The total never rises.
void swapAwayCopies(Assignment &State, Cost LeastGain);

} // namespace dlhybrid

#endif
