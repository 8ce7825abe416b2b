#ifndef DLHYBRID_PAPER_CLIQUE_H
#define DLHYBRID_PAPER_CLIQUE_H

#include "dlhybrid/Graph/Graph.h"
#include "dlhybrid/Paper/Budget.h"

namespace dlhybrid {

/// A clique: a largest one, unless the budget runs out first.
std::vector<Graph::Node> findLargeClique(const Graph &G, Budget &Work);

} // namespace dlhybrid

#endif
