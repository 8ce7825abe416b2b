#ifndef DLHYBRID_LIB_GRAPHFORMATS_CSV_H
#define DLHYBRID_LIB_GRAPHFORMATS_CSV_H

#include "dlhybrid/GraphFormats/Reading.h"

namespace dlhybrid {

/// Whether the text is a table, and so neither DIMACS nor graph6.
bool looksLikeCsv(llvm::StringRef Text, llvm::StringRef Path);

/// Reads a table with an edge in each row. Commas, semicolons, tabs or spaces
/// separate its fields.
llvm::Expected<Graph> parseCsv(llvm::StringRef Text, llvm::StringRef Path,
                               WarningHandler Warn);

} // namespace dlhybrid

#endif
