#include "dlhybrid/Paper/Refine.h"
#include "../Graph/SampleGraphs.h"
#include "dlhybrid/Paper/Clique.h"
#include "dlhybrid/Paper/Greedy.h"
#include "dlhybrid/Paper/Kempe.h"
#include "dlhybrid/Paper/Search.h"

#include <gtest/gtest.h>

using namespace dlhybrid;

constexpr uint64_t Plenty = 100000000;

static Coloring allDifferent(const Graph &G) {
  return {G.nodes().begin(), G.nodes().end()};
}

static bool extends(const Graph &G, unsigned ColorCount, Coloring &Colors) {
  Graph::Node N = Colors.size();
  if (N == G.nodeCount())
    return true;
  for (unsigned Color = 0; Color < ColorCount && Color <= colorBound(Colors);
       ++Color) {
    Colors.push_back(Color);
    auto Clashes = [&](Graph::Node M) { return M < N && Colors[M] == Color; };
    if (llvm::none_of(G.neighbors(N), Clashes) &&
        extends(G, ColorCount, Colors))
      return true;
    Colors.pop_back();
  }
  return false;
}

static unsigned chromaticNumberByBruteForce(const Graph &G) {
  unsigned ColorCount = 0;
  for (Coloring Colors; !extends(G, ColorCount, Colors);)
    ++ColorCount;
  return ColorCount;
}

TEST(Refine, ProvesKnownChromaticNumbers) {
  std::pair<Graph, unsigned> Cases[] = {
      {Graph(), 0},       {Graph(5, {}), 1}, {complete(70), 70},
      {petersen(), 3},    {chvatal(), 4},    {mycielski(5), 5},
      {queens(5, 5), 5},  {queens(6, 6), 7}, {queens(7, 7), 7},
      {queens(8, 12), 12}};
  for (const auto &[G, Chromatic] : Cases) {
    BoundedColoring Best = refineColoring(G, allDifferent(G), Budget(Plenty));
    EXPECT_TRUE(isValid(G, Best.Colors));
    EXPECT_EQ(countColors(Best.Colors), Chromatic);
    EXPECT_EQ(Best.LowerBound, Chromatic);
  }
}

TEST(Refine, RaisesTheBoundWhereAProofIsOutOfReach) {
  Graph G = mycielski(7);
  BoundedColoring Best = refineColoring(G, allDifferent(G), Budget(20000000));
  EXPECT_EQ(countColors(Best.Colors), 7U);
  EXPECT_GE(Best.LowerBound, 4U);
  EXPECT_FALSE(Best.isOptimal());
}

TEST(Refine, IsSoundAtAnyBudget) {
  Random Dice(2);
  for (int Trial = 0; Trial < 200; ++Trial) {
    Graph G = randomGraph(Dice.below(15), Dice);
    BoundedColoring Best =
        refineColoring(G, allDifferent(G), Budget(Plenty >> Trial % 28));
    ASSERT_TRUE(isValid(G, Best.Colors));
    ASSERT_LE(Best.LowerBound, chromaticNumberByBruteForce(G));
    ASSERT_LE(countColors(Best.Colors), countColors(colorByDsatur(G)));
  }
}

TEST(ExactSearch, AgreesWithBruteForce) {
  Random Dice(3);
  for (int Trial = 0; Trial < 200; ++Trial) {
    Graph G = randomGraph(1 + Dice.below(14), Dice);
    unsigned Chromatic = chromaticNumberByBruteForce(G);
    Budget ForClique(Plenty);
    std::vector<Graph::Node> Clique = findLargeClique(G, ForClique);
    Clique.resize(std::min<size_t>(Clique.size(), Dice.below(Chromatic)));
    for (auto Make : {makeBacktrackingSearch, makeSatSearch}) {
      Budget First(Plenty), Second(Plenty);
      auto Search = Make(G, Chromatic, Clique);
      ASSERT_EQ(Search->resume(First), Verdict::Colorable);
      ASSERT_TRUE(isValid(G, Search->coloring()));
      ASSERT_LE(colorBound(Search->coloring()), Chromatic);
      ASSERT_EQ(Make(G, Chromatic - 1, Clique)->resume(Second),
                Verdict::Uncolorable);
    }
  }
}

TEST(TabuSearch, ResumesAcrossSmallBudgets) {
  Graph G = queens(6, 6);
  auto Search = makeTabuSearch(G, 7, allDifferent(G));
  Verdict Result = Verdict::Unknown;
  for (int Turn = 0; Turn < 100000 && Result == Verdict::Unknown; ++Turn) {
    Budget Work(1000);
    Result = Search->resume(Work);
  }
  ASSERT_EQ(Result, Verdict::Colorable);
  EXPECT_TRUE(isValid(G, Search->coloring()));
  EXPECT_EQ(colorBound(Search->coloring()), 7U);
}

TEST(Kempe, SwapsAChainWhereNoSingleNodeCanMove) {
  Graph Hexagon(6, {{0, 1}, {1, 2}, {2, 3}, {3, 4}, {4, 5}, {5, 0}});
  Coloring Colors = {0, 1, 2, 0, 1, 2};
  Budget Work(Plenty);
  ASSERT_TRUE(removeColorByKempeChains(Hexagon, Colors, Work));
  EXPECT_EQ(Colors, (Coloring{0, 1, 0, 1, 0, 1}));
}

TEST(Clique, FindsOneThatGreedyMisses) {
  // A bipartite part has the highest degrees; the last five nodes are a clique.
  Graph G = graphWhere(
      25, [](int A, int B) { return B < 20 ? A % 2 != B % 2 : A >= 20; });
  Budget Work(Plenty);
  EXPECT_EQ(G.subgraph(findLargeClique(G, Work)), complete(5));
}
