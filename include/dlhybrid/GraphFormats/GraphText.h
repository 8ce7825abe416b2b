// Telling the text formats of graphs apart.
#ifndef DLHYBRID_GRAPHFORMATS_GRAPHTEXT_H
#define DLHYBRID_GRAPHFORMATS_GRAPHTEXT_H

#include "dlhybrid/GraphFormats/Reading.h"

namespace dlhybrid {

/// Reads DIMACS, graph6, sparse6 or an edge list, bare or in a Markdown fence.
llvm::Error parseGraphText(llvm::StringRef Text, llvm::StringRef Path,
                           GraphHandler Handle, WarningHandler Warn);

} // namespace dlhybrid

#endif
