#ifndef DLHYBRID_LIB_ALLOCATOR_PIECES_PIECEGRAPHBUILDER_H
#define DLHYBRID_LIB_ALLOCATOR_PIECES_PIECEGRAPHBUILDER_H

#include "Pieces/PieceGraph.h"
#include "Pieces/SpillBans.h"

namespace dlhybrid {

/// Cuts every value into pieces, and prices them for a frame in this region.
PieceGraph buildPieceGraph(const Problem &Input, const FrameRegion &Frame,
                           Confinement Confined = Confinement::OneRegister);

} // namespace dlhybrid

#endif
