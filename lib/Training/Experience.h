// Learning from the final cost: try another choice at one node, let the model
// finish, and see what the whole allocation then costs.
#ifndef DLHYBRID_LIB_TRAINING_EXPERIENCE_H
#define DLHYBRID_LIB_TRAINING_EXPERIENCE_H

#include "dlhybrid/Allocator/Problem.h"
#include "dlhybrid/Model/Lesson.h"
#include "dlhybrid/Model/Network.h"
#include "dlhybrid/Support/Random.h"
#include "dlhybrid/Training/Teacher.h"

namespace dlhybrid {

struct Trial {
  uint32_t Node;
  uint32_t Candidate;
  /// How much more it cost than the model's own choice, in instructions.
  float Regret;
};

/// One walk and its trials. The features are left out, since walking again
/// gives them back.
struct Experience {
  /// Its index among the training dumps.
  uint32_t Dump = 0;
  uint8_t Effort = 0;
  bool ShrinkWrap = false;
  std::vector<uint8_t> Choices;
  /// In the order of the nodes.
  std::vector<Trial> Trials;
};

/// Walks as Net does, and tries alternatives where most is at stake.
void explore(const Problem &Input, float Emphasis, const Network &Net,
             Random Dice, Experience &Result);

/// What the trials showed, and a weak preference for what Net does now.
Lesson recall(const Problem &Input, float Emphasis, const Experience &Past,
              const Network &Net, Random Dice);

/// A teacher's walk, with each of its choices as a preference.
Lesson imitate(const Problem &Input, float Emphasis, Teacher Whom, Random Dice);

} // namespace dlhybrid

#endif
