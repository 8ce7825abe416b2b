// What the prediction of frequencies asks of a model.
#ifndef DLHYBRID_MODEL_BRANCHSCORER_H
#define DLHYBRID_MODEL_BRANCHSCORER_H

#include "dlhybrid/Model/Scorer.h"

#include <cstdint>

namespace dlhybrid {

/// What a model predicts.
enum class ModelRole : uint8_t { Colors, Frequencies };

/// Its versions count from 1001, so that no file for another network fits it.
constexpr FeatureSchema BranchSchema{1001, 114, 90};
constexpr bool isBranchSchema(unsigned Version) { return Version > 1000; }

using BranchFeatures = std::array<float, BranchSchema.NodeFeatureCount>;
using EdgeFeatures = std::array<float, BranchSchema.CandidateFeatureCount>;

/// Scores the edges of one function's branches, in order. The softmax of a
/// branch's scores gives its probabilities. Each thread needs its own scorer.
class BranchScorer {
public:
  /// A scorer is reset for each function, and after so many branches.
  static constexpr unsigned Window = 16;

  virtual ~BranchScorer() = default;

  virtual void reset() = 0;
  virtual void score(const BranchFeatures &Branch, const EdgeFeatures *Edges,
                     unsigned EdgeCount, float *Scores) = 0;
};

} // namespace dlhybrid

#endif
