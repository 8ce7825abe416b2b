#include "dlhybrid/Paper/Refine.h"

#include "dlhybrid/Paper/Clique.h"
#include "dlhybrid/Paper/Greedy.h"
#include "dlhybrid/Paper/Kempe.h"
#include "dlhybrid/Paper/Search.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;
using llvm::ArrayRef;
using Node = Graph::Node;

/// The searches take turns, which double in length from this one.
constexpr uint64_t FirstTurnSteps = 250000;

/// The searches keep tables with an entry per node and colour.
constexpr uint64_t MaxTableEntries = 1 << 25;

namespace {

class Refiner {
public:
  Refiner(const Graph &G, const Coloring &Start, Budget Work)
      : G(G), Order(smallestLastOrder(G)), Best{renumberColors(Start), 0},
        Work(Work) {}

  BoundedColoring run() {
    Best.LowerBound = findClique(G).size();
    removeColorsByKempeChains();
    if (!Best.isOptimal()) {
      offer(colorByDsatur(G));
      offer(completeByFirstFit(Coloring(G.nodeCount(), Uncolored), Order));
    }
    uint64_t Reserve = Work.left() / 8;
    Work.spend(Reserve);
    removeColors();
    Work = Budget(Work.left() + Reserve);
    raiseLowerBound();
    return Best;
  }

private:
  void removeColors() {
    while (!Best.isOptimal() &&
           searchWith(colorBound(Best.Colors) - 1) == Verdict::Colorable)
      removeColorsByKempeChains();
  }

  /// Where the last step is out of reach, fewer colours may be easy to refute.
  void raiseLowerBound() {
    while (Best.LowerBound + 1 < colorBound(Best.Colors))
      if (searchWith(Best.LowerBound) == Verdict::Unknown)
        break;
  }

  std::vector<Node> findClique(const Graph &In) {
    return Work.lend(Work.left() / 8,
                     [&](Budget &Part) { return findLargeClique(In, Part); });
  }

  void removeColorsByKempeChains() {
    Work.lend(Work.left() / 32, [&](Budget &Part) {
      while (!Best.isOptimal())
        if (!removeColorByKempeChains(G, Best.Colors, Part))
          return false;
      return true;
    });
  }

  void offer(const Coloring &Colors) {
    if (countColors(Colors) < colorBound(Best.Colors))
      Best.Colors = renumberColors(Colors);
  }

  Coloring completeByFirstFit(Coloring Colors, ArrayRef<Node> Rest) const {
    colorFirstFit(G, Rest, Colors);
    return Colors;
  }

  /// The start of Order that is hard to colour: each node after it has fewer
  /// than ColorCount earlier neighbours, so first fit finds it a colour.
  ArrayRef<Node> findCore(unsigned ColorCount) const {
    std::vector<bool> Removed(G.nodeCount());
    ArrayRef<Node> Core = Order;
    for (; !Core.empty(); Core = Core.drop_back()) {
      if (llvm::count_if(G.neighbors(Core.back()),
                         [&](Node N) { return !Removed[N]; }) >= ColorCount)
        break;
      Removed[Core.back()] = true;
    }
    return Core;
  }

  /// Records the colouring or the refutation that it finds.
  Verdict searchWith(unsigned ColorCount) {
    ArrayRef<Node> Core = findCore(ColorCount);
    Work.spend(20 * (G.edgeCount() + G.nodeCount()));
    if (Work.isSpent() || Core.size() * ColorCount > MaxTableEntries)
      return Verdict::Unknown;
    Coloring CoreColors;
    for (Node N : Core)
      CoreColors.push_back(Best.Colors[N]);
    Verdict Result = decide(G.subgraph(Core), ColorCount, CoreColors);
    if (Result == Verdict::Uncolorable)
      Best.LowerBound = std::max(Best.LowerBound, ColorCount + 1);
    if (Result != Verdict::Colorable)
      return Result;

    Coloring Colors(G.nodeCount(), Uncolored);
    for (auto [N, Color] : llvm::zip(Core, CoreColors))
      Colors[N] = Color;
    offer(completeByFirstFit(Colors, ArrayRef(Order).drop_front(Core.size())));
    return Result;
  }

  /// Nobody knows which search will answer first, so they take turns. Most
  /// colourings come from tabu search at once, before the others are set up.
  Verdict decide(const Graph &Core, unsigned ColorCount, Coloring &Colors) {
    auto Tabu = makeTabuSearch(Core, ColorCount, renumberColors(Colors));
    Verdict Result = Verdict::Unknown;
    auto Answers = [&](ColoringSearch &Search, uint64_t Steps) {
      Result =
          Work.lend(Steps, [&](Budget &Part) { return Search.resume(Part); });
      if (Result == Verdict::Colorable)
        Colors = Search.coloring();
      return Result != Verdict::Unknown;
    };
    uint64_t Turn = FirstTurnSteps + 100 * Core.edgeCount();
    if (Answers(*Tabu, Turn))
      return Result;

    std::vector<Node> Clique = findClique(Core);
    Best.LowerBound = std::max<unsigned>(Best.LowerBound, Clique.size());
    if (Clique.size() > ColorCount)
      return Verdict::Uncolorable;
    auto Backtracking = makeBacktrackingSearch(Core, ColorCount, Clique);
    auto Sat = makeSatSearch(Core, ColorCount, Clique);
    for (; !Work.isSpent(); Turn *= 2)
      if (Answers(*Backtracking, 2 * Turn) || Answers(*Tabu, Turn) ||
          Answers(*Sat, Turn))
        break;
    return Result;
  }

  const Graph &G;
  std::vector<Node> Order;
  BoundedColoring Best;
  Budget Work;
};

} // namespace

BoundedColoring dlhybrid::refineColoring(const Graph &G, const Coloring &Start,
                                         Budget Work) {
  return Refiner(G, Start, Work).run();
}
