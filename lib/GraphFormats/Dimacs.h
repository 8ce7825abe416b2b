#ifndef DLHYBRID_LIB_GRAPHFORMATS_DIMACS_H
#define DLHYBRID_LIB_GRAPHFORMATS_DIMACS_H

#include "dlhybrid/GraphFormats/Reading.h"

namespace dlhybrid {

llvm::Expected<Graph> parseDimacs(llvm::StringRef Text, llvm::StringRef Path,
                                  WarningHandler Warn);

} // namespace dlhybrid

#endif
