// Reading graphs from the files that people have.
#ifndef DLHYBRID_PAPER_GRAPHFILE_H
#define DLHYBRID_PAPER_GRAPHFILE_H

#include "dlhybrid/Paper/Reading.h"

namespace dlhybrid {

/// Reads DIMACS, graph6, sparse6 or a problem dump, told apart by content.
llvm::Error parseGraphFile(llvm::StringRef Contents, llvm::StringRef Path,
                           GraphHandler Handle, WarningHandler Warn);

} // namespace dlhybrid

#endif
