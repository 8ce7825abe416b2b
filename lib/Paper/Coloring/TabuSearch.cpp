// Hertz and de Werra's TabuCol: move a node in conflict to the colour that
// removes most conflicts, and forbid its old colour for a while.
#include "dlhybrid/Paper/Search.h"

#include "dlhybrid/Support/Random.h"

#include "llvm/ADT/STLExtras.h"

#include <climits>

using namespace dlhybrid;
using Node = Graph::Node;

namespace {

class TabuSearch : public ColoringSearch {
public:
  TabuSearch(const Graph &G, unsigned ColorCount, Coloring Start)
      : G(G), ColorCount(ColorCount), Colors(std::move(Start)),
        NeighborsWith(size_t(G.nodeCount()) * ColorCount),
        TabuUntil(NeighborsWith.size()), IsSuspect(G.nodeCount()) {
    for (Node N : G.nodes())
      if (Colors[N] < ColorCount)
        place(N, Colors[N]);
    for (Node N : G.nodes()) {
      int *Row = &NeighborsWith[slot(N, 0)];
      if (Colors[N] >= ColorCount)
        place(N, std::min_element(Row, Row + ColorCount) - Row);
    }
    FewestConflicts = Conflicts;
  }

  Verdict resume(Budget &Work) override {
    while (Conflicts && !Work.isSpent()) {
      dropClearedSuspects();
      Move Best = chooseMove();
      Work.spend(80 + 2 * Suspects.size() * ColorCount + 2 * G.degree(Best.N));
      apply(Best);
    }
    return Conflicts ? Verdict::Unknown : Verdict::Colorable;
  }

  Coloring coloring() const override { return Colors; }

private:
  struct Move {
    Node N;
    unsigned Color;
  };

  size_t slot(Node N, unsigned Color) const {
    return size_t(N) * ColorCount + Color;
  }

  int conflictsAt(Node N) const { return NeighborsWith[slot(N, Colors[N])]; }

  void suspect(Node N) {
    if (!IsSuspect[N])
      Suspects.push_back(N);
    IsSuspect[N] = true;
  }

  void dropClearedSuspects() {
    llvm::erase_if(Suspects, [&](Node N) {
      IsSuspect[N] = conflictsAt(N) > 0;
      return !IsSuspect[N];
    });
  }

  void place(Node N, unsigned Color) {
    Colors[N] = Color;
    Conflicts += conflictsAt(N);
    suspect(N);
    for (Node Neighbor : G.neighbors(N)) {
      ++NeighborsWith[slot(Neighbor, Color)];
      if (Colors[Neighbor] == Color)
        suspect(Neighbor);
    }
  }

  /// A forbidden move is allowed if it leads to the best colouring yet.
  Move chooseMove() {
    Move Best = {Suspects[Dice.below(Suspects.size())], Dice.below(ColorCount)};
    int BestChange = INT_MAX;
    unsigned Ties = 0;
    for (Node N : Suspects) {
      int Now = conflictsAt(N);
      for (unsigned Color = 0; Color < ColorCount; ++Color) {
        int Change = NeighborsWith[slot(N, Color)] - Now;
        if (Change > BestChange || Color == Colors[N] ||
            (TabuUntil[slot(N, Color)] > Moves &&
             Conflicts + Change >= FewestConflicts))
          continue;
        Ties = Change < BestChange ? 1 : Ties + 1;
        BestChange = Change;
        if (Dice.below(Ties) == 0)
          Best = {N, Color};
      }
    }
    return Best;
  }

  void apply(Move M) {
    unsigned Old = Colors[M.N];
    // Galinier and Hao's tenure, with a rare long one to break out of cycles.
    unsigned Spread = Dice.below(256) ? 10 : 1000;
    TabuUntil[slot(M.N, Old)] =
        ++Moves + Dice.below(Spread) + Suspects.size() * 3 / 5;
    Conflicts -= conflictsAt(M.N);
    for (Node Neighbor : G.neighbors(M.N))
      --NeighborsWith[slot(Neighbor, Old)];
    place(M.N, M.Color);
    FewestConflicts = std::min(FewestConflicts, Conflicts);
  }

  const Graph &G;
  unsigned ColorCount;
  Coloring Colors;
  std::vector<int> NeighborsWith;
  std::vector<uint64_t> TabuUntil;
  /// Holds every node in conflict, and some that no longer are.
  std::vector<Node> Suspects;
  std::vector<uint8_t> IsSuspect;
  int Conflicts = 0, FewestConflicts = 0;
  uint64_t Moves = 0;
  Random Dice{1};
};

} // namespace

std::unique_ptr<ColoringSearch>
dlhybrid::makeTabuSearch(const Graph &G, unsigned ColorCount, Coloring Start) {
  return std::make_unique<TabuSearch>(G, ColorCount, std::move(Start));
}
