#include "MutationPractice.h"

#include "dlhybrid/Allocator/Allocator.h"
#include "dlhybrid/Model/Kernel.h"

#include <cmath>

using namespace dlhybrid;

namespace {

constexpr float ChanceOfRandomMutation = 0.2F;
/// In steps of work. A few huge gains must not drown the rest.
constexpr float MostProfit = 100000;
constexpr float ProfitPerWeight = 1000;

class ExploringGuide final : public Scorer {
public:
  ExploringGuide(const Network &Net, Random Dice)
      : Policy(createKernelGuide(Net)), Dice(Dice) {}

  void reset() override {
    if (Policy)
      Policy->reset();
  }

  void score(const Step &Input, Scores &Output) override {
    if (Policy)
      Policy->score(Input, Output);
    if (!Policy || Dice.fraction() < ChanceOfRandomMutation) {
      Output.fill(0);
      Output[1 + Dice.below(Input.CandidateCount - 1)] = 1;
    }
    if (unsigned Choice = bestCandidate(Input, Output)) {
      UnderWay.push_back(Result.Preferences.size());
      Result.Preferences.push_back(
          {static_cast<uint32_t>(Result.Nodes.size()),
           0,
           0,
           {Input.Candidates[Choice], Input.Candidates[0]}});
    }
    Result.Nodes.push_back(Input.Node);
  }

  void finishMutation(float Profit) {
    Preference &Made = Result.Preferences[UnderWay.back()];
    UnderWay.pop_back();
    Made.Weight = std::abs(std::min(Profit, MostProfit)) / ProfitPerWeight;
    Made.FirstWins = Profit > 0;
  }

  Lesson Result;

private:
  std::unique_ptr<Scorer> Policy;
  Random Dice;
  /// The preferences of a look and of the mutation that it has found.
  std::vector<size_t> UnderWay;
};

} // namespace

Lesson dlhybrid::practiceMutations(const Problem &Input, const Network &Net,
                                   Random Dice) {
  // The deeper searches ask less of a mutation, and take far longer.
  constexpr unsigned DrawsPerDeepSearch = 16;
  AllocatorOptions Options;
  Options.Effort = DefaultEffort + (Dice.below(DrawsPerDeepSearch) == 0);
  std::unique_ptr<Scorer> Predictor = createKernelScorer(Net);
  ExploringGuide Guide(Net, Dice);
  auto FinishMutation = [&](float Profit) { Guide.finishMutation(Profit); };
  Options.Predictor = Predictor.get();
  Options.Guide = &Guide;
  Options.AfterMove = FinishMutation;
  allocate(Input, Options);
  return std::move(Guide.Result);
}
