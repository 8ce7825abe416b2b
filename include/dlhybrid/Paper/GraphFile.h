// Reading graphs from the files that people have.
#ifndef DLHYBRID_PAPER_GRAPHFILE_H
#define DLHYBRID_PAPER_GRAPHFILE_H

#include "dlhybrid/Paper/Reading.h"

namespace dlhybrid {

/// Reads a problem dump, or else DIMACS, graph6, sparse6 or an edge list, bare
/// or in a Markdown fence. The content tells them apart.
llvm::Error parseGraphFile(llvm::StringRef Text, llvm::StringRef Path,
                           GraphHandler Handle, WarningHandler Warn);

} // namespace dlhybrid

#endif
