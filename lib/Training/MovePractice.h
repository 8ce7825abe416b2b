// What a guide learns from: moves that were made, and what each one gained for
// the work that it took.
#ifndef DLHYBRID_LIB_TRAINING_MOVEPRACTICE_H
#define DLHYBRID_LIB_TRAINING_MOVEPRACTICE_H

#include "dlhybrid/Allocator/Problem.h"
#include "dlhybrid/Model/Lesson.h"
#include "dlhybrid/Model/Network.h"
#include "dlhybrid/Support/Random.h"

namespace dlhybrid {

/// Allocates as Net does, but sometimes makes a move at random; always, if it
/// has no guide yet. Each move is compared with passing.
Lesson practiceMoves(const Problem &Input, const Network &Net, Random Dice);

} // namespace dlhybrid

#endif
