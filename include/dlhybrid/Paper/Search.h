// Searches for a colouring with a given number of colours.
#ifndef DLHYBRID_PAPER_SEARCH_H
#define DLHYBRID_PAPER_SEARCH_H

#include "dlhybrid/Graph/Coloring.h"
#include "dlhybrid/Paper/Budget.h"

#include <memory>

namespace dlhybrid {

enum class Verdict { Unknown, Colorable, Uncolorable };

/// A search that can be paused. It refers to its graph.
class ColoringSearch {
public:
  virtual ~ColoringSearch() = default;

  /// Goes on until it knows or the budget is spent.
  virtual Verdict resume(Budget &Work) = 0;

  /// The result, once the verdict is Colorable.
  virtual Coloring coloring() const = 0;
};

/// Tabu search, from a colouring in which colours past the limit are replaced.
/// It never proves a graph uncolourable.
std::unique_ptr<ColoringSearch>
makeTabuSearch(const Graph &G, unsigned ColorCount, Coloring Start);

/// Exact, and strongest on dense graphs. Clique has at most ColorCount nodes.
std::unique_ptr<ColoringSearch>
makeBacktrackingSearch(const Graph &G, unsigned ColorCount,
                       llvm::ArrayRef<Graph::Node> Clique);

/// Exact, by CaDiCaL, and strongest on sparse graphs. Clique has at most
/// ColorCount nodes.
std::unique_ptr<ColoringSearch>
makeSatSearch(const Graph &G, unsigned ColorCount,
              llvm::ArrayRef<Graph::Node> Clique);

} // namespace dlhybrid

#endif
