#include "Prediction/Features.h"

#include "dlhybrid/Allocator/Allocator.h"

using namespace dlhybrid;

// How much of each price is really paid, tuned on the training programs.
constexpr float LaterCopyShare = 0.5F;
/// A saved register is shared with the values that come later.
constexpr float SaveShare = 0.6F;
/// The search gives up a register more easily than it makes use of a new one.
constexpr float SaveShareBeforeSearch = 0.4F;
/// A displaced value often finds a cheaper way out than the estimate.
constexpr float HolderLossShare = 0.5F;
constexpr float ContestShare = 0.3F;

namespace {

/// Takes the candidate with the least estimated cost.
class HeuristicScorer final : public Scorer {
  void reset() override {}

  void score(const Step &Input, Scores &Output) override {
    using namespace CandidateFeature;
    float Share = Input.Node[NodeFeature::SearchFollows] != 0
                      ? SaveShareBeforeSearch
                      : SaveShare;
    for (unsigned Index = 0; Index < Input.CandidateCount; ++Index) {
      const CandidateFeatures &Is = Input.Candidates[Index];
      float Estimate = Is[Copies] + LaterCopyShare * Is[LaterCopies] +
                       Share * Is[Saves] + Is[Spill] +
                       HolderLossShare * Is[HolderLoss] +
                       ContestShare * Is[Contest];
      float TieBreak = Is[IsCalleeSaved] + Is[IsUnsaved] + 3 * Is[IsHeld] +
                       5 * Is[IsMemory] - Is[SplitsNow];
      Output[Index] = -Estimate - 1e-5F * TieBreak;
    }
  }
};

} // namespace

std::unique_ptr<Scorer> dlhybrid::createHeuristicScorer() {
  return std::make_unique<HeuristicScorer>();
}
