#ifndef DLHYBRID_PAPER_REFINE_H
#define DLHYBRID_PAPER_REFINE_H

#include "dlhybrid/Graph/Coloring.h"
#include "dlhybrid/Paper/Budget.h"

namespace dlhybrid {

/// A valid colouring, and a number of colours that the graph is proved to need.
struct BoundedColoring {
  Coloring Colors;
  unsigned LowerBound;

  bool isOptimal() const { return colorBound(Colors) == LowerBound; }
};

/// Removes colours from a valid colouring until it is proved optimal or the
/// budget is spent. The result is never worse than Start or than DSATUR, and
/// its colours are numbered by first appearance.
BoundedColoring refineColoring(const Graph &G, const Coloring &Start,
                               Budget Work);

} // namespace dlhybrid

#endif
