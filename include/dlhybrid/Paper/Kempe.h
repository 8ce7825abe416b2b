#ifndef DLHYBRID_PAPER_KEMPE_H
#define DLHYBRID_PAPER_KEMPE_H

#include "dlhybrid/Graph/Coloring.h"
#include "dlhybrid/Paper/Budget.h"

namespace dlhybrid {

/// Tries to empty one colour of a valid colouring without gaps, by swapping
/// Kempe chains. The colouring stays valid and without gaps either way.
bool removeColorByKempeChains(const Graph &G, Coloring &Colors, Budget &Work);

} // namespace dlhybrid

#endif
