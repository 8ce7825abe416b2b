// Colourings that take one pass over the graph.
#ifndef DLHYBRID_PAPER_GREEDY_H
#define DLHYBRID_PAPER_GREEDY_H

#include "dlhybrid/Graph/Coloring.h"

namespace dlhybrid {

constexpr unsigned Uncolored = ~0U;

/// Gives each node of Order the lowest colour that no neighbour has.
void colorFirstFit(const Graph &G, llvm::ArrayRef<Graph::Node> Order,
                   Coloring &Colors);

/// Brélaz's DSATUR: next comes the node that sees the most colours, then the
/// one of highest degree, then the lowest number.
Coloring colorByDsatur(const Graph &G);

/// The reverse of the order in which nodes of least degree can be removed.
std::vector<Graph::Node> smallestLastOrder(const Graph &G);

} // namespace dlhybrid

#endif
