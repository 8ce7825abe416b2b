// Where each edge of a branch leads, and what the code there does.
#ifndef DLHYBRID_LIB_FREQUENCY_EDGES_H
#define DLHYBRID_LIB_FREQUENCY_EDGES_H

#include "Condition.h"
#include "dlhybrid/Frequency/Branch.h"

namespace dlhybrid {

/// Reads Out.Terminator, and sets all that Out has for each edge or successor.
void describeEdges(const Flow &Function, const Callees &Known,
                   const Condition &Test, Branch &Out);

} // namespace dlhybrid

#endif
