// Depth-first search in DSATUR's order. Unused colours are interchangeable, so
// a node tries only the first of them.
#include "dlhybrid/Paper/Search.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;
using Node = Graph::Node;

namespace {

class BacktrackingSearch : public ColoringSearch {
public:
  BacktrackingSearch(const Graph &G, unsigned ColorCount,
                     llvm::ArrayRef<Node> Clique)
      : G(G), ColorCount(ColorCount), Colors(G.nodeCount()),
        NeighborsWith(size_t(G.nodeCount()) * ColorCount), Rank(G.nodeCount()) {
    for (Node N : G.nodes())
      Rank[N] = G.degree(N);
    for (auto [Color, N] : llvm::enumerate(Clique))
      assign(N, Color);
    chooseNode(Clique.size());
  }

  Verdict resume(Budget &Work) override {
    while (!Solved && !Path.empty() && !Work.isSpent())
      step(Work);
    if (Solved)
      return Verdict::Colorable;
    return Path.empty() ? Verdict::Uncolorable : Verdict::Unknown;
  }

  Coloring coloring() const override { return Colors; }

private:
  struct Choice {
    Node N;
    unsigned ColorsInUse;
    unsigned NextColor;
  };

  /// A node's rank is the colours that it sees, then its uncoloured neighbours.
  /// A coloured node's is negative.
  static constexpr int64_t PerColorSeen = int64_t(1) << 24;
  static constexpr int64_t Colored = int64_t(1) << 60;

  void step(Budget &Work) {
    auto &[N, ColorsInUse, NextColor] = Path.back();
    if (NextColor > 0)
      unassign(N);
    unsigned Limit = std::min(ColorCount, ColorsInUse + 1);
    while (NextColor < Limit && neighborsWith(NextColor)[N])
      ++NextColor;
    if (NextColor == Limit) {
      Path.pop_back();
      return;
    }
    Work.spend(20 + 2 * G.degree(N) + G.nodeCount() / 2);
    assign(N, NextColor++);
    chooseNode(std::max(ColorsInUse, NextColor));
  }

  void chooseNode(unsigned ColorsInUse) {
    int64_t BestRank = -1;
    Node Best = 0;
    for (Node N : G.nodes()) {
      Best = Rank[N] > BestRank ? N : Best;
      BestRank = std::max(BestRank, Rank[N]);
    }
    Solved = BestRank < 0;
    Path.push_back({Best, ColorsInUse, 0});
  }

  unsigned *neighborsWith(unsigned Color) {
    return &NeighborsWith[size_t(Color) * G.nodeCount()];
  }

  void assign(Node N, unsigned Color) {
    Colors[N] = Color;
    Rank[N] -= Colored;
    unsigned *Counts = neighborsWith(Color);
    for (Node Neighbor : G.neighbors(N))
      Rank[Neighbor] += (Counts[Neighbor]++ == 0) * PerColorSeen - 1;
  }

  void unassign(Node N) {
    Rank[N] += Colored;
    unsigned *Counts = neighborsWith(Colors[N]);
    for (Node Neighbor : G.neighbors(N))
      Rank[Neighbor] -= (--Counts[Neighbor] == 0) * PerColorSeen - 1;
  }

  const Graph &G;
  unsigned ColorCount;
  Coloring Colors;
  std::vector<unsigned> NeighborsWith;
  std::vector<int64_t> Rank;
  std::vector<Choice> Path;
  bool Solved = false;
};

} // namespace

std::unique_ptr<ColoringSearch>
dlhybrid::makeBacktrackingSearch(const Graph &G, unsigned ColorCount,
                                 llvm::ArrayRef<Node> Clique) {
  return std::make_unique<BacktrackingSearch>(G, ColorCount, Clique);
}
