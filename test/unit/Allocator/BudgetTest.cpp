// A plan must be legal when a budget runs out.
#include "PlanChecker.h"
#include "RandomProblem.h"

#include "Driver/Attempt.h"
#include "Pieces/PieceGraphBuilder.h"
#include "Pieces/ValueCutter.h"
#include "Search/SearchLimits.h"

#include "dlhybrid/Allocator/Allocator.h"

#include <gtest/gtest.h>

using namespace dlhybrid;
using namespace dlhybrid::test;

/// Only a value that is cut coarsely has a fragment that runs into another
/// block.
static bool hasCoarseValue(const Problem &Task) {
  FixedInterference Fixed(Task, {});
  std::vector<BlockPrices> Prices(Task.Blocks.size());
  ValueCutter Cutter(Task, Fixed, Tracts(Task, {}, Fixed, Prices),
                     Confinement::OneRegister);
  for (ValueId Id = 0; Id < Task.Values.size(); ++Id)
    for (const Fragments::Fragment &Part : Cutter.cut(Id).Parts)
      if (Part.Points.End > Task.Blocks[Part.Block].span().End)
        return true;
  return false;
}

TEST(Budget, OfCuttingRunsOutOnlyInALargeFunction) {
  EXPECT_FALSE(hasCoarseValue(randomProblem(1, 12)));
  Problem Task = randomProblem(1, 300);
  EXPECT_TRUE(hasCoarseValue(Task));
  EXPECT_EQ(findFault(Task, allocate(Task, {}).Result), "");
}

TEST(Budget, OfTheSearchEndsOneThatWouldGoOn) {
  struct Eager final : Scorer {
    void reset() override {}
    void score(const Step &, Scores &Output) override { Output[1] = 1; }
  } Guide;
  auto Heuristic = createHeuristicScorer();
  AllocatorOptions Options{/*Effort=*/1, Heuristic.get()};
  Options.Guide = &Guide;
  unsigned Exhausted = 0;
  for (uint64_t Seed = 0; Seed < 12; ++Seed) {
    Problem Task = randomProblem(Seed, 40);
    PieceGraph Graph = buildPieceGraph(Task, {});
    Attempt Tried(Graph, Options);
    uint64_t Before = Tried.work();
    Tried.search();
    double Share = 1.0 * (Tried.work() - Before) /
                   (limitsFor(Options).WorkPerPiece *
                    (Graph.Pieces.size() + PiecesForFree));
    // The mutation under way may finish.
    EXPECT_LT(Share, 1.5) << Seed;
    Exhausted += Share >= 1;
    EXPECT_EQ(findFault(Task, Tried.finish().Result), "") << Seed;
  }
  EXPECT_GT(Exhausted, 0U);
}
