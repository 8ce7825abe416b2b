// Telling the text formats of graphs apart.
#ifndef DLHYBRID_PAPER_GRAPHTEXT_H
#define DLHYBRID_PAPER_GRAPHTEXT_H

#include "dlhybrid/Paper/Reading.h"

namespace dlhybrid {

/// Reads DIMACS, graph6, sparse6 or an edge list, bare or in a Markdown fence.
llvm::Error parseGraphText(llvm::StringRef Text, llvm::StringRef Path,
                           GraphHandler Handle, WarningHandler Warn);

} // namespace dlhybrid

#endif
