#ifndef DLHYBRID_LIB_PAPER_FORMATS_EDGELIST_H
#define DLHYBRID_LIB_PAPER_FORMATS_EDGELIST_H

#include "dlhybrid/Paper/Reading.h"

namespace dlhybrid {

/// Makes a graph of a file's edges, and warns of the loops and repeats.
Graph buildGraph(unsigned NodeCount, llvm::ArrayRef<Graph::Edge> Edges,
                 WarningHandler Warn);

/// "1 edge", "2 edges".
std::string countOf(uint64_t Count, llvm::StringRef Noun);

} // namespace dlhybrid

#endif
