// DLHYBRID_TEST_SCALE=N runs N times as many seeds.
#include "Dice.h"
#include "PlanChecker.h"
#include "RandomProblem.h"

#include "dlhybrid/Allocator/Allocator.h"
#include "dlhybrid/Allocator/Evaluate.h"
#include "dlhybrid/Allocator/InterferenceGraph.h"
#include "dlhybrid/Allocator/ProblemFile.h"
#include "dlhybrid/Model/Model.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>
#include <functional>
#include <gtest/gtest.h>
#include <set>

using namespace dlhybrid;
using namespace dlhybrid::test;

namespace {

auto seeds(uint64_t Count) {
  unsigned Scale = 1;
  llvm::StringRef(std::getenv("DLHYBRID_TEST_SCALE")).getAsInteger(10, Scale);
  return llvm::seq(Count * Scale);
}

class FunctionScorer final : public Scorer {
public:
  using Rule = std::function<float(unsigned Candidate)>;
  explicit FunctionScorer(Rule ScoreOf) : ScoreOf(std::move(ScoreOf)) {}

  void reset() override {}
  void score(const Step &, Scores &Output) override {
    for (unsigned Index = 0; Index < MaxCandidates; ++Index)
      Output[Index] = ScoreOf(Index);
  }

private:
  Rule ScoreOf;
};

AllocatorOptions predictedBy(Scorer &Predictor, unsigned Effort,
                             Scorer *Guide = nullptr) {
  AllocatorOptions Options;
  Options.Predictor = &Predictor;
  Options.Guide = Guide;
  Options.Effort = Effort;
  return Options;
}

Allocation expectSolved(const Problem &Task, const AllocatorOptions &Options) {
  Allocation Outcome = allocate(Task, Options);
  std::string Fault =
      Outcome.Impossible == NoId
          ? findFault(Task, Outcome.Result)
          : "no register for an operand at position " +
                std::to_string(Task.Operands[Outcome.Impossible].At);
  EXPECT_EQ(Fault, "") << Task.Name << ", effort " << Options.Effort;
  if (Fault.empty())
    EXPECT_EQ(Outcome.Result.Total, evaluate(Task, Outcome.Result))
        << Task.Name;
  return Outcome;
}

/// The deeper searches are slow, and so get fewer seeds.
unsigned effortFor(uint64_t Seed) {
  return Seed % 53 == 0 ? 3 : Seed % 11 == 0 ? 2 : Seed / 12 % 2;
}

void expectAllSolved(Scorer &Predictor, uint64_t Count,
                     Scorer *Guide = nullptr) {
  for (uint64_t Seed : seeds(Count))
    expectSolved(randomProblem(Seed),
                 predictedBy(Predictor, effortFor(Seed), Guide));
}

void expectColorsAreSafe(const std::function<unsigned(ValueId)> &ColorOf) {
  for (uint64_t Seed : seeds(100)) {
    Problem Task = randomProblem(Seed);
    Coloring Colors;
    for (ValueId Id = 0; Id < Task.Values.size(); ++Id)
      Colors.push_back(ColorOf(Id));
    AllocatorOptions Options;
    Options.Effort = effortFor(Seed);
    Options.AbstractColors = &Colors;
    expectSolved(Task, Options);
  }
}

std::vector<uint64_t> flatten(const Plan &Result) {
  std::vector<uint64_t> Numbers(Result.OperandColors.begin(),
                                Result.OperandColors.end());
  for (const Move &Each : Result.Moves)
    Numbers.insert(Numbers.end(),
                   {Each.Before, Each.Value, Each.From, Each.To});
  Numbers.push_back(Result.Total);
  return Numbers;
}

} // namespace

TEST(RandomProblems, AreValid) {
  for (uint64_t Seed : seeds(300))
    EXPECT_EQ(llvm::toString(validateProblem(randomProblem(Seed))), "") << Seed;
}

TEST(RandomProblems, ReachEveryKindOfMoveAndFold) {
  auto Heuristic = createHeuristicScorer();
  std::set<Folding> Folds;
  std::set<std::tuple<bool, bool, Remat>> Moves;
  for (uint64_t Seed = 0; Seed < 50; ++Seed) {
    Problem Task = randomProblem(Seed);
    Plan Result = allocate(Task, predictedBy(*Heuristic, 0)).Result;
    for (auto [Use, Where] : llvm::zip(Task.Operands, Result.OperandColors))
      if (Where == InMemory)
        Folds.insert(Use.Fold);
    for (const Move &Each : Result.Moves)
      Moves.emplace(Each.From == InMemory, Each.To == InMemory,
                    Task.Values[Each.Value].Rematerialize);
  }
  EXPECT_EQ(Folds.size(), 5U);
  EXPECT_TRUE(Moves.count({false, false, Remat::Never}));
  EXPECT_TRUE(Moves.count({false, true, Remat::Never}));
  for (Remat Kind : {Remat::Never, Remat::Compute, Remat::Load})
    EXPECT_TRUE(Moves.count({true, false, Kind}));
}

TEST(Plans, AreLegalWithTheHeuristic) {
  expectAllSolved(*createHeuristicScorer(), 600);
}

TEST(Plans, AreLegalWithTheBuiltinModel) {
  expectAllSolved(*builtinModel().createScorer(), 300,
                  builtinModel().createGuide().get());
}

TEST(Plans, AreLegalWhenSimplest) {
  AllocatorOptions Options;
  Options.Simplest = true;
  for (uint64_t Seed : seeds(300))
    expectSolved(randomProblem(Seed), Options);
}

TEST(Plans, AreLegalWithScoresThatAreNoNumbers) {
  Dice Rng(1);
  FunctionScorer AllNaN([](unsigned) { return NAN; });
  FunctionScorer Mixed(
      [&](unsigned) { return Rng.pick({NAN, INFINITY, -INFINITY, 0.F}); });
  expectAllSolved(AllNaN, 60);
  expectAllSolved(Mixed, 100);
}

TEST(Plans, AreLegalWithAFixedChoice) {
  FunctionScorer First([](unsigned Index) { return -1.F * Index; });
  FunctionScorer Last([](unsigned Index) { return 1.F * Index; });
  expectAllSolved(First, 60);
  expectAllSolved(Last, 60);
}

TEST(Plans, AreLegalWithRandomScores) {
  Dice Rng(2);
  FunctionScorer Noise([&](unsigned) { return Rng.fraction(); });
  expectAllSolved(Noise, 300);
}

TEST(Plans, AreLegalWithAnyGuide) {
  Dice Rng(5);
  FunctionScorer Noise(
      [&](unsigned) { return Rng.pick({NAN, INFINITY, 0.F, 1.F}); });
  FunctionScorer Last([](unsigned Index) { return 1.F * Index; });
  expectAllSolved(*createHeuristicScorer(), 150, &Noise);
  expectAllSolved(*createHeuristicScorer(), 50, &Last);
}

TEST(Plans, AreLegalWithAbstractColors) {
  Dice Rng(3);
  expectColorsAreSafe([](ValueId) { return 0; });
  expectColorsAreSafe([&](ValueId) { return Rng.below(6); });
  expectColorsAreSafe([](ValueId Id) { return Id; });
}

TEST(Plans, AreLegalWithAbstractColorsOutOfRange) {
  Dice Rng(4);
  expectColorsAreSafe(
      [&](ValueId) { return Rng.pick({64U, 65U, 256U, ~0U - 1, ~0U}); });
}

TEST(Plans, AreLegalWithDefaultOptionsAndAnyEffort) {
  auto Heuristic = createHeuristicScorer();
  Problem Task = randomProblem(3);
  EXPECT_EQ(flatten(expectSolved(Task, {}).Result),
            flatten(allocate(Task, predictedBy(*Heuristic, 1)).Result));
  for (unsigned Effort : {MaxEffort + 1, ~0U})
    EXPECT_EQ(
        flatten(expectSolved(Task, predictedBy(*Heuristic, Effort)).Result),
        flatten(allocate(Task, predictedBy(*Heuristic, MaxEffort)).Result));
}

TEST(Plans, AreLegalWithTooFewAbstractColors) {
  Coloring Few(2);
  AllocatorOptions Options;
  Options.AbstractColors = &Few;
  expectSolved(randomProblem(11), Options);
}

/// Allocates in one of four ways. Returns whether it found a plan.
static bool expectLegalOrImpossible(const Problem &Task, uint64_t Seed) {
  EXPECT_EQ(llvm::toString(validateProblem(Task)), "") << Seed;
  Dice Rng(Seed);
  FunctionScorer Noise([&](unsigned) { return Rng.fraction(); });
  Coloring OneColor(Task.Values.size());
  AllocatorOptions Options;
  Options.Effort = effortFor(Seed);
  switch (Rng.below(4)) {
  case 0:
    Options.Simplest = true;
    break;
  case 1:
    Options.AbstractColors = &OneColor;
    break;
  case 2:
    Options.Predictor = Options.Guide = &Noise;
    break;
  default:
    break;
  }
  Allocation Outcome = allocate(Task, Options);
  if (Outcome.Impossible != NoId) {
    EXPECT_LT(Outcome.Impossible, Task.Operands.size()) << Seed;
    return false;
  }
  EXPECT_EQ(findFault(Task, Outcome.Result), "") << Seed;
  EXPECT_EQ(Outcome.Result.Total, evaluate(Task, Outcome.Result)) << Seed;
  return true;
}

TEST(SpillBans, AreKeptOrReportedAsImpossible) {
  unsigned Solved = 0;
  for (uint64_t Seed : seeds(300)) {
    Problem Task = randomProblem(Seed);
    addRandomSpillBans(Seed, Task);
    Solved += expectLegalOrImpossible(Task, Seed);
  }
  EXPECT_GT(Solved, seeds(300).size() / 4);
  EXPECT_LT(Solved, seeds(300).size());
}

// To meet them is to color a graph, so a few solutions are missed.
TEST(SpillBans, AreNearlyAlwaysMetIfTheyCanBe) {
  unsigned Solved = 0;
  for (uint64_t Seed : seeds(300)) {
    Problem Task = randomProblem(Seed);
    Plan Witness = allocate(Task, {0}).Result;
    addRandomSpillBans(Seed, Task, &Witness);
    ASSERT_EQ(findFault(Task, Witness), "") << Seed;
    Solved += expectLegalOrImpossible(Task, Seed);
  }
  EXPECT_GE(Solved, seeds(300).size() * 95 / 100);
}

TEST(Plans, AreTheSameEachTime) {
  const Model &Shipped = builtinModel();
  auto Reused = Shipped.createScorer(), ReusedGuide = Shipped.createGuide();
  for (uint64_t Seed : seeds(60)) {
    Problem Task = randomProblem(Seed);
    auto Fresh = Shipped.createScorer(), FreshGuide = Shipped.createGuide();
    EXPECT_EQ(flatten(allocate(Task, predictedBy(*Reused, effortFor(Seed),
                                                 ReusedGuide.get()))
                          .Result),
              flatten(allocate(Task, predictedBy(*Fresh, effortFor(Seed),
                                                 FreshGuide.get()))
                          .Result))
        << Seed;
  }
}

TEST(Search, NeverRaisesTheCost) {
  // The real predictors start differently when a search follows.
  FunctionScorer First([](unsigned Index) { return -1.F * Index; });
  auto Guide = builtinModel().createGuide();
  for (uint64_t Seed : seeds(100)) {
    Problem Task = randomProblem(Seed);
    Allocation Plain = allocate(Task, predictedBy(First, 0));
    Allocation Searched =
        allocate(Task, predictedBy(First, std::max(effortFor(Seed), 1U),
                                   Seed % 2 ? Guide.get() : nullptr));
    EXPECT_EQ(Plain.Statistics.MovesTried, 0U) << Seed;
    EXPECT_LE(Searched.Result.Total, Plain.Result.Total) << Seed;
    EXPECT_LE(Searched.Result.Total, Searched.Statistics.CostAfterCorrection)
        << Seed;
  }
}

TEST(Search, MakesNoMoveThatTheGuidePassesOver) {
  auto Heuristic = createHeuristicScorer();
  FunctionScorer Passing([](unsigned Index) { return -1.F * Index; });
  for (uint64_t Seed : seeds(30)) {
    AllocatorOptions Options = predictedBy(*Heuristic, 1, &Passing);
    Options.SwapsRegisters = false;
    Allocation Outcome = allocate(randomProblem(Seed), Options);
    EXPECT_EQ(Outcome.Statistics.MovesTried, 0U) << Seed;
    EXPECT_EQ(Outcome.Result.Total, Outcome.Statistics.CostAfterCorrection)
        << Seed;
  }
}

TEST(Search, OffersEveryKindOfMoveAndReportsEachThatIsMade) {
  struct Eager final : Scorer {
    void reset() override {}
    void score(const Step &Input, Scores &Output) override {
      ASSERT_GE(Input.CandidateCount, 2U);
      auto IsInRange = [](float Feature) {
        return Feature >= 0 && Feature < 4;
      };
      EXPECT_TRUE(llvm::all_of(Input.Node, IsInRange));
      for (unsigned Index = 0; Index < Input.CandidateCount; ++Index) {
        EXPECT_TRUE(llvm::all_of(Input.Candidates[Index], IsInRange));
        EXPECT_EQ(Input.Candidates[Index][0], Index == 0);
      }
      Kinds.insert(llvm::find(Input.Node, 1) - Input.Node.begin());
      ++Offers;
      Output[1] = 1;
    }
    std::set<size_t> Kinds;
    unsigned Offers = 0;
  } Guide;
  unsigned Reports = 0, Profits = 0;
  auto Count = [&](float Profit) {
    ++Reports;
    Profits += Profit > 0;
  };
  auto Heuristic = createHeuristicScorer();
  AllocatorOptions Options = predictedBy(*Heuristic, 1, &Guide);
  Options.AfterMove = Count;
  for (uint64_t Seed : seeds(30))
    allocate(randomProblem(Seed), Options);
  EXPECT_EQ(Guide.Kinds, (std::set<size_t>{0, 1, 2, 3, 4}));
  EXPECT_EQ(Reports, Guide.Offers);
  EXPECT_GT(Profits, 0U);
  EXPECT_LT(Profits, Reports);
}

TEST(InterferenceGraph, JoinsTheValuesThatShareABankAndAPoint) {
  for (uint64_t Seed : seeds(40)) {
    Problem Task = randomProblem(Seed);
    std::vector<std::vector<ValueId>> LiveAt(readPoint(Task.positionCount()));
    for (auto [Id, Each] : llvm::enumerate(Task.Values))
      for (uint32_t Index : llvm::seq(Each.FirstSegment, Each.EndSegment))
        for (Point At :
             llvm::seq(Task.Segments[Index].Begin, Task.Segments[Index].End))
          LiveAt[At].push_back(Id);
    auto BankOf = [&](ValueId Id) {
      return Task.Classes[Task.Values[Id].Class].Bank;
    };
    std::vector<Graph::Edge> All, Near;
    for (const std::vector<ValueId> &Live : LiveAt)
      for (ValueId First : Live)
        for (ValueId Second : Live)
          if (First < Second && BankOf(First) == BankOf(Second))
            All.push_back({First, Second});
    llvm::copy_if(All, std::back_inserter(Near), [](Graph::Edge Each) {
      return Each.Second - Each.First <= 3;
    });

    Graph Expected(Task.Values.size(), All);
    EXPECT_TRUE(buildInterferenceGraph(Task) == Expected) << Seed;
    EXPECT_EQ(countInterferences(Task), Expected.edgeCount()) << Seed;
    EXPECT_TRUE(buildInterferenceGraph(Task, 3) ==
                Graph(Task.Values.size(), Near))
        << Seed;
  }
}
