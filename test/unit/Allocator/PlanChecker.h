// Judges a plan by running it. It shares no code with the allocator.
#ifndef DLHYBRID_TEST_ALLOCATOR_PLANCHECKER_H
#define DLHYBRID_TEST_ALLOCATOR_PLANCHECKER_H

#include "dlhybrid/Allocator/Plan.h"

namespace dlhybrid::test {

/// Describes the first rule that the plan breaks. Empty if it breaks none.
std::string findFault(const Problem &Task, const Plan &Result);

/// The positions that no stack ban may cover.
std::vector<bool> findSlotUses(const Problem &Task, const Plan &Result);

} // namespace dlhybrid::test

#endif
