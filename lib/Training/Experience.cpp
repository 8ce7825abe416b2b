#include "Experience.h"

#include "Walk.h"
#include "dlhybrid/Allocator/Rehearsal.h"
#include "dlhybrid/Model/Kernel.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using namespace dlhybrid;
using llvm::ArrayRef;

/// The work that one function's trials may take: so much for each node, up to
/// so many nodes. Small functions teach the most for their time.
constexpr float TrialWorkPerNode = 14000;
constexpr size_t NodesThatEarnTrials = 100;
/// Even a choice that the model is sure of is sometimes put to the test.
constexpr float LeastDoubt = 0.015F;
/// What a tie and an untested choice count for, beside one saved instruction.
constexpr float TieWeight = 0.01F, AnchorWeight = 0.005F;

static float logistic(float Lead) { return 1 / (1 + std::exp(-Lead)); }

/// Turns shares of a function into instructions, as overhead is weighted.
static float weightOf(const Problem &Input, float Emphasis) {
  return Emphasis * Input.instructionCount();
}

/// What a trial can teach grows with the stake and with the model's doubt.
static float promiseOf(const Decision &Made, unsigned Candidate, float Weight) {
  if (Candidate == Made.choice())
    return 0;
  float Doubt = logistic(Made.Output[Candidate] - Made.Output[Made.choice()]);
  return (LeastDoubt + Doubt) * std::sqrt(Made.Input.Stake * Weight);
}

/// The factor from a trial's promise to its chance. Each trial repeats Work.
static float eagernessFor(ArrayRef<Decision> Decisions, float Weight,
                          uint64_t Work) {
  constexpr float MostEager = 4;
  float Promise = 0;
  for (const Decision &Made : Decisions)
    for (unsigned Other = 0; Other < Made.Input.CandidateCount; ++Other)
      Promise += promiseOf(Made, Other, Weight);
  float Affordable = TrialWorkPerNode *
                     std::min(Decisions.size(), NodesThatEarnTrials) /
                     (Work + 1);
  return Affordable < MostEager * Promise ? Affordable / Promise : MostEager;
}

/// Trials end before the search, whose luck would drown what a choice did. They
/// tell the model either effort, so that it learns to do the same at both.
static unsigned drawEffort(Random &Dice) {
  return Dice.below(2) ? DefaultEffort : 0;
}

void dlhybrid::explore(const Problem &Input, float Emphasis, const Network &Net,
                       Random Dice, Experience &Result) {
  std::unique_ptr<Scorer> Policy = createKernelScorer(Net);
  Result.Effort = drawEffort(Dice);
  Result.ShrinkWrap = shrinkWrappingPays(Input, *Policy, Result.Effort);
  Rehearsal Stage(Input, Result.ShrinkWrap, Result.Effort);
  RecordingScorer Own(*Policy);
  auto Usual = Stage.run(Own);
  float Weight = weightOf(Input, Emphasis);
  float Eagerness =
      Usual ? eagernessFor(Own.Decisions, Weight, Usual->Work) : 0;
  for (const Decision &Made : Own.Decisions) {
    uint32_t Node = Result.Choices.size();
    Result.Choices.push_back(0);
    for (unsigned Other = 0; Other < Made.Input.CandidateCount; ++Other) {
      if (!(Dice.fraction() < Eagerness * promiseOf(Made, Other, Weight)))
        continue;
      Result.Choices.back() = Other;
      SteeredScorer Deviating(*Policy, Result.Choices);
      if (auto Tried = Stage.run(Deviating))
        Result.Trials.push_back(
            {Node, Other,
             Weight * (Tried->Total - Usual->Total) / CostOfFunction});
    }
    Result.Choices.back() = Made.choice();
  }
}

/// A few costly decisions must not drown the rest.
static float temper(float Weight) {
  return std::min(Weight, std::sqrt(Weight));
}

/// Trials come with the root of the stake, which this takes out again. It stays
/// linear in the gap, or a rare disaster would look like a bargain.
static float weightOfGap(float Gap, float Stake) {
  constexpr float MostWeight = 20;
  return std::min(std::abs(Gap) / std::sqrt(std::max(Stake, 1.0F)), MostWeight);
}

static void prefer(Lesson &Result, const Step &Input, unsigned First,
                   unsigned Second, float Weight, float FirstWins) {
  Result.Preferences.push_back(
      {static_cast<uint32_t>(Result.Nodes.size() - 1),
       Weight,
       FirstWins,
       {Input.Candidates[First], Input.Candidates[Second]}});
}

/// A tie goes, faintly, to the earlier candidate, which is less work for the
/// compiler. The model then loses its doubt, and trials go elsewhere.
static void compare(Lesson &Result, const Step &Input, float Weight,
                    const Trial &First, const Trial &Second) {
  if (std::max(First.Candidate, Second.Candidate) >= Input.CandidateCount)
    return;
  float Gap = Second.Regret - First.Regret;
  prefer(Result, Input, First.Candidate, Second.Candidate,
         Gap == 0 ? TieWeight : weightOfGap(Gap, Input.Stake * Weight),
         Gap == 0 ? First.Candidate < Second.Candidate : Gap > 0);
}

/// Trials are few. Without this the network would drift where there are none.
static void anchor(Lesson &Result, const Decision &Now, float Weight,
                   Random &Dice) {
  unsigned Count = Now.Input.CandidateCount, Best = Now.choice();
  if (Count < 2 || Dice.below(2))
    return;
  unsigned Other = (Best + 1 + Dice.below(Count - 1)) % Count;
  prefer(Result, Now.Input, Best, Other,
         AnchorWeight * temper(Now.Input.Stake * Weight),
         logistic(Now.Output[Best] - Now.Output[Other]));
}

Lesson dlhybrid::recall(const Problem &Input, float Emphasis,
                        const Experience &Past, const Network &Net,
                        Random Dice) {
  std::unique_ptr<Scorer> Policy = createKernelScorer(Net);
  RecordingScorer Now(*Policy);
  SteeredScorer Repeating(Now, Past.Choices);
  Rehearsal(Input, Past.ShrinkWrap, Past.Effort).predict(Repeating);
  Lesson Result;
  float Weight = weightOf(Input, Emphasis);
  ArrayRef<Trial> Left = Past.Trials;
  for (auto [Made, Choice] : llvm::zip(Now.Decisions, Past.Choices)) {
    ArrayRef<Trial> Here = Left.take_while(
        [&](const Trial &Each) { return Each.Node == Result.Nodes.size(); });
    Left = Left.drop_front(Here.size());
    Result.Nodes.push_back(Made.Input.Node);
    for (auto [Index, Each] : llvm::enumerate(Here)) {
      compare(Result, Made.Input, Weight, {Each.Node, Choice, 0}, Each);
      for (const Trial &Earlier : Here.take_front(Index))
        compare(Result, Made.Input, Weight, Earlier, Each);
    }
    anchor(Result, Made, Weight, Dice);
  }
  return Result;
}

static std::unique_ptr<Scorer> createTeacher(const Problem &Input,
                                             Teacher Whom) {
  std::unique_ptr<Scorer> Heuristic = createHeuristicScorer();
  if (Whom != Teacher::Search)
    return Heuristic;
  AllocatorOptions Deepest;
  Deepest.Effort = MaxEffort;
  Deepest.Predictor = Heuristic.get();
  return createPlanFollower(Input, allocate(Input, Deepest).Result);
}

/// Close calls stay in some doubt, so that the first trials go to them.
static float confidenceIn(float Lead) { return logistic(1 + 4 * Lead); }

Lesson dlhybrid::imitate(const Problem &Input, float Emphasis, Teacher Whom,
                         Random Dice) {
  std::unique_ptr<Scorer> Policy = createTeacher(Input, Whom);
  RecordingScorer Taught(*Policy);
  Rehearsal(Input, shrinkWrappingPays(Input, *Policy, 0), drawEffort(Dice))
      .predict(Taught);
  Lesson Result;
  for (const Decision &Made : Taught.Decisions) {
    Result.Nodes.push_back(Made.Input.Node);
    float Weight = temper(Made.Input.Stake * weightOf(Input, Emphasis));
    unsigned Choice = Made.choice();
    for (unsigned Other = 0; Other < Made.Input.CandidateCount; ++Other)
      if (Other != Choice)
        prefer(Result, Made.Input, Choice, Other, Weight,
               confidenceIn(Made.Output[Choice] - Made.Output[Other]));
  }
  return Result;
}
