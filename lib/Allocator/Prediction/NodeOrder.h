#ifndef DLHYBRID_LIB_ALLOCATOR_PREDICTION_NODEORDER_H
#define DLHYBRID_LIB_ALLOCATOR_PREDICTION_NODEORDER_H

#include "Pieces/PieceGraph.h"

namespace dlhybrid {

/// The order in which the predictor meets the nodes: the longest first, since
/// short ranges fit into the gaps that they leave.
std::vector<ValueId> orderNodes(const PieceGraph &Graph);

} // namespace dlhybrid

#endif
