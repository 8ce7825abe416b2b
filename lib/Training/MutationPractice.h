// What a guide learns from: mutations that were made, and what each one gained
// for the work that it took.
#ifndef DLHYBRID_LIB_TRAINING_MUTATIONPRACTICE_H
#define DLHYBRID_LIB_TRAINING_MUTATIONPRACTICE_H

#include "dlhybrid/Allocator/Problem.h"
#include "dlhybrid/Model/Lesson.h"
#include "dlhybrid/Model/Network.h"
#include "dlhybrid/Support/Random.h"

namespace dlhybrid {

/// Allocates as Net does, but sometimes makes a mutation at random; always, if
/// it has no guide yet. Each mutation is compared with passing.
Lesson practiceMutations(const Problem &Input, const Network &Net, Random Dice);

} // namespace dlhybrid

#endif
