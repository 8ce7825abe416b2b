// Telling the text formats of graphs apart.
#ifndef DLHYBRID_GRAPHFORMATS_GRAPHTEXT_H
#define DLHYBRID_GRAPHFORMATS_GRAPHTEXT_H

#include "dlhybrid/GraphFormats/Reading.h"

namespace dlhybrid {

/// Reads DIMACS, graph6, sparse6 or a CSV edge list, in UTF-8 or UTF-16.
llvm::Error parseGraphText(llvm::StringRef Contents, llvm::StringRef Path,
                           GraphHandler Handle, WarningHandler Warn);

} // namespace dlhybrid

#endif
