// The allocator's entry point: from a Problem to a Plan.
#ifndef DLHYBRID_ALLOCATOR_ALLOCATOR_H
#define DLHYBRID_ALLOCATOR_ALLOCATOR_H

#include "dlhybrid/Allocator/Allocation.h"

#include <memory>

namespace dlhybrid {

/// Input must pass validateProblem().
Allocation allocate(const Problem &Input, const AllocatorOptions &Options);

/// Our best hand-written rule, the model's yardstick.
std::unique_ptr<Scorer> createHeuristicScorer();

} // namespace dlhybrid

#endif
