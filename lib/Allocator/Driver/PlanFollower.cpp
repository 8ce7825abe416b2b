#include "Prediction/Features.h"

#include "dlhybrid/Allocator/Rehearsal.h"

using namespace dlhybrid;

namespace {

enum class Kind : uint8_t { Unknown, CallerSaved, CalleeSaved, Split };

Kind kindOf(const Problem &Input, const Stay &Part) {
  const RegisterClass &Class = Input.Classes[Input.Values[Part.Value].Class];
  if (Part.Where >= Class.Lanes.size())
    return Kind::Split;
  return Class.Lanes[Part.Where] & Input.Banks[Class.Bank].CalleeSaved
             ? Kind::CalleeSaved
             : Kind::CallerSaved;
}

Kind kindOf(const CandidateFeatures &Is) {
  if (Is[CandidateFeature::IsMemory] != 0)
    return Kind::Split;
  return Is[CandidateFeature::IsCalleeSaved] != 0 ? Kind::CalleeSaved
                                                  : Kind::CallerSaved;
}

class PlanFollower final : public Scorer {
public:
  PlanFollower(const Problem &Input, const Plan &Goal)
      : Kinds(Input.Values.size()) {
    for (const Stay &Part : Goal.Stays) {
      if (Part.Value >= Kinds.size())
        continue;
      Kind &Whole = Kinds[Part.Value];
      Kind Here = kindOf(Input, Part);
      Whole = Whole == Kind::Unknown || Whole == Here ? Here : Kind::Split;
    }
  }

  void reset() override {}

  void score(const Step &Input, Scores &Output) override {
    Heuristic->score(Input, Output);
    if (Input.Value >= Kinds.size())
      return;
    // The heuristic's scores are shares of the stake, so this seldom loses.
    for (unsigned Index = 0; Index < Input.CandidateCount; ++Index)
      Output[Index] += kindOf(Input.Candidates[Index]) == Kinds[Input.Value];
  }

private:
  std::unique_ptr<Scorer> Heuristic = createHeuristicScorer();
  std::vector<Kind> Kinds;
};

} // namespace

std::unique_ptr<Scorer> dlhybrid::createPlanFollower(const Problem &Input,
                                                     const Plan &Goal) {
  return std::make_unique<PlanFollower>(Input, Goal);
}
