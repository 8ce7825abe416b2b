// What the allocator asks of a model.
#ifndef DLHYBRID_MODEL_SCORER_H
#define DLHYBRID_MODEL_SCORER_H

#include <algorithm>
#include <array>

namespace dlhybrid {

/// The features that one network is offered. A model that was trained before
/// some were appended sees only those that it knows, and scores as it did.
struct FeatureSchema {
  /// Changes whenever a feature changes its meaning, but not for a new one. A
  /// model states the version that it was trained for.
  unsigned Version;
  unsigned NodeFeatureCount;
  unsigned CandidateFeatureCount;
};

constexpr FeatureSchema ColorSchema{1, 32, 16};
/// For a guide, which scores the search's mutations.
constexpr FeatureSchema GuideSchema{1, 32, 16};

/// A Step has room for the features of both schemas.
constexpr unsigned NodeFeatureCount =
    std::max({ColorSchema.NodeFeatureCount, GuideSchema.NodeFeatureCount});
constexpr unsigned CandidateFeatureCount = std::max(
    {ColorSchema.CandidateFeatureCount, GuideSchema.CandidateFeatureCount});
constexpr unsigned MaxCandidates = 8;

using NodeFeatures = std::array<float, NodeFeatureCount>;
using CandidateFeatures = std::array<float, CandidateFeatureCount>;

/// One node of the interference graph and the colours on offer to it. For a
/// guide: one spot of the search and the mutations on offer there.
struct Step {
  NodeFeatures Node;
  std::array<CandidateFeatures, MaxCandidates> Candidates;
  unsigned CandidateCount;

  // The rest is for training. A model never sees it.
  /// The node's index among the problem's values.
  unsigned Value;
  /// About how much the choice can change the cost, as a share of the
  /// function's own.
  float Stake;
};

using Scores = std::array<float, MaxCandidates>;

/// The first of the highest scores wins. Any numbers are safe.
inline unsigned bestCandidate(const Step &Input, const Scores &Output) {
  unsigned Best = 0;
  for (unsigned Index = 1; Index < Input.CandidateCount; ++Index)
    if (Output[Index] > Output[Best])
      Best = Index;
  return Best;
}

/// Scores the candidates of one function's nodes, in order; the highest score
/// wins. A scorer has state, so each thread needs its own.
class Scorer {
public:
  virtual ~Scorer() = default;

  /// Forgets the previous function.
  virtual void reset() = 0;

  /// Sets the first Input.CandidateCount scores.
  virtual void score(const Step &Input, Scores &Output) = 0;
};

} // namespace dlhybrid

#endif
