#ifndef DLHYBRID_LIB_PAPER_FORMATS_DIMACS_H
#define DLHYBRID_LIB_PAPER_FORMATS_DIMACS_H

#include "dlhybrid/Paper/Reading.h"

namespace dlhybrid {

/// Whether a line is a DIMACS header or edge, or none is more than a comment.
bool isDimacs(llvm::StringRef Text);

llvm::Expected<Graph> parseDimacs(llvm::StringRef Text, llvm::StringRef Path,
                                  WarningHandler Warn);

} // namespace dlhybrid

#endif
