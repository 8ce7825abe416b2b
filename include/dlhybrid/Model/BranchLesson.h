// What the frequency network learns from.
#ifndef DLHYBRID_MODEL_BRANCHLESSON_H
#define DLHYBRID_MODEL_BRANCHLESSON_H

#include "dlhybrid/Model/BranchScorer.h"

#include <vector>

namespace dlhybrid {

/// Branches that a scorer sees between two resets.
struct BranchLesson {
  struct Outcome {
    /// How much a wrong guess matters. A branch that never ran has 0, and no
    /// edges.
    float Weight = 0;
    std::vector<EdgeFeatures> Edges;
    /// The share of the runs that took each edge.
    std::vector<float> Shares;
  };

  std::vector<BranchFeatures> Branches;
  std::vector<Outcome> Outcomes;

  float weight() const {
    float Sum = 0;
    for (const Outcome &Each : Outcomes)
      Sum += Each.Weight;
    return Sum;
  }
};

} // namespace dlhybrid

#endif
