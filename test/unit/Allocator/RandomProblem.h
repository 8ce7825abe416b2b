#ifndef DLHYBRID_TEST_ALLOCATOR_RANDOMPROBLEM_H
#define DLHYBRID_TEST_ALLOCATOR_RANDOMPROBLEM_H

#include "dlhybrid/Allocator/Plan.h"

namespace dlhybrid::test {

/// A random function for a random machine. It always has a solution.
Problem randomProblem(uint64_t Seed, unsigned BlockCount);

/// The same with 1 to 12 blocks.
inline Problem randomProblem(uint64_t Seed) {
  return randomProblem(Seed, 1 + Seed % 12);
}

/// Adds stack bans, and moves some values to classes that cannot spill. If
/// there is a Witness, it remains a solution.
void addRandomSpillBans(uint64_t Seed, Problem &Task,
                        const Plan *Witness = nullptr);

} // namespace dlhybrid::test

#endif
