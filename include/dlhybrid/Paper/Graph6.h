// nauty's one-line formats. Its own readers abort on malformed input.
#ifndef DLHYBRID_PAPER_GRAPH6_H
#define DLHYBRID_PAPER_GRAPH6_H

#include "dlhybrid/Paper/Reading.h"

namespace dlhybrid {

/// Reads one line of graph6 or sparse6. Messages give only the cause.
llvm::Expected<Graph> parseGraph6(llvm::StringRef Line, WarningHandler Warn);

std::string toGraph6(const Graph &G);

} // namespace dlhybrid

#endif
