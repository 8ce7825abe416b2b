#include "dlhybrid/Paper/RandomGraphs.h"

#include "Nauty.h"
#include "dlhybrid/Graph/GraphColorer.h"
#include "dlhybrid/Paper/Graph6.h"
#include "dlhybrid/Support/Random.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FormatVariadic.h"

using namespace dlhybrid;
using namespace llvm;
using Node = Graph::Node;

static unsigned between(unsigned Least, unsigned Most, Random &Dice) {
  return Least + Dice.below(Most - Least + 1);
}

/// As in the paper, only small graphs are dense: large ones are too hard to
/// colour exactly.
static Graph makeUniformGraph(unsigned NodeCount, Random &Dice) {
  unsigned Densest = NodeCount < 64 ? 950 : NodeCount < 80 ? 749 : 499;
  unsigned PerMille = between(20, Densest, Dice);
  return makeRandomGraph(NodeCount, PerMille, Dice.below(1 << 29));
}

/// Each node joins part of the clique that an earlier node completed, as a
/// value in SSA form meets those still live below its dominator.
static Graph makeChordalGraph(unsigned NodeCount, Random &Dice) {
  unsigned Pressure = between(1, 1 + NodeCount / 2, Dice);
  unsigned BranchPercent = between(0, 50, Dice);
  std::vector<std::vector<Node>> Cliques(NodeCount);
  std::vector<Graph::Edge> Edges;
  Cliques[0] = {0};
  for (Node N = 1; N < NodeCount; ++N) {
    Node Parent = Dice.below(100) < BranchPercent ? Dice.below(N) : N - 1;
    for (Node Member : Cliques[Parent]) {
      if (Dice.below(Pressure + 1) == 0)
        continue;
      Cliques[N].push_back(Member);
      Edges.push_back({Member, N});
    }
    Cliques[N].push_back(N);
  }
  return Graph(NodeCount, Edges);
}

/// Live ranges in straight-line code: node N starts at step N, and most are
/// short.
static Graph makeIntervalGraph(unsigned NodeCount, Random &Dice) {
  unsigned LongPercent = between(0, 60, Dice);
  unsigned ShortLength = between(1, 2 + NodeCount / 8, Dice);
  std::vector<Graph::Edge> Edges;
  for (Node N = 0; N < NodeCount; ++N) {
    bool IsLong = Dice.below(100) < LongPercent;
    Node End = N + between(0, IsLong ? NodeCount : ShortLength, Dice);
    for (Node Later = N + 1; Later <= End && Later < NodeCount; ++Later)
      Edges.push_back({N, Later});
  }
  return Graph(NodeCount, Edges);
}

namespace {

struct FamilyInfo {
  StringRef Name;
  Graph (*Make)(unsigned NodeCount, Random &Dice);
};

} // namespace

static FamilyInfo infoOf(GraphFamily Family) {
  switch (Family) {
  case GraphFamily::Random:
    return {"random", makeUniformGraph};
  case GraphFamily::Chordal:
    return {"chordal", makeChordalGraph};
  case GraphFamily::Interval:
    return {"interval", makeIntervalGraph};
  }
  llvm_unreachable("unknown family");
}

std::string GraphRecipe::describe() const {
  auto Names = map_range(Families, [](auto F) { return infoOf(F).Name; });
  return formatv("family={0} nodes={1}-{2} seed={3}", join(Names, ","),
                 MinNodes, MaxNodes, Seed);
}

Expected<std::vector<Graph>>
dlhybrid::makeDistinctGraphs(const GraphRecipe &Recipe) {
  constexpr unsigned MaxDuplicatesInARow = 10000;
  if (Recipe.MinNodes < 1 || Recipe.MinNodes > Recipe.MaxNodes ||
      Recipe.MaxNodes > GraphColorer::WindowSize)
    return createStringError(formatv("cannot make graphs of {0} to {1} nodes: "
                                     "the range must lie in 1 to {2}",
                                     Recipe.MinNodes, Recipe.MaxNodes,
                                     GraphColorer::WindowSize));
  Random Dice(Recipe.Seed);
  StringSet<> Seen;
  std::vector<Graph> Graphs;
  for (unsigned Duplicates = 0; Graphs.size() < Recipe.Count;) {
    GraphFamily Family = Recipe.Families[(Graphs.size() + Duplicates / 100) %
                                         Recipe.Families.size()];
    Graph G = infoOf(Family).Make(
        between(Recipe.MinNodes, Recipe.MaxNodes, Dice), Dice);
    if (Seen.insert(toGraph6(canonicalForm(G))).second) {
      Graphs.push_back(std::move(G));
      Duplicates = 0;
    } else if (++Duplicates == MaxDuplicatesInARow) {
      return createStringError(
          formatv("found only {0} distinct graphs of {1} to {2} nodes; ask for "
                  "fewer graphs or more nodes",
                  Graphs.size(), Recipe.MinNodes, Recipe.MaxNodes));
    }
  }
  return Graphs;
}
