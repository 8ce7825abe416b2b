#ifndef DLHYBRID_LIB_PAPER_FORMATS_CSV_H
#define DLHYBRID_LIB_PAPER_FORMATS_CSV_H

#include "dlhybrid/Paper/Reading.h"

namespace dlhybrid {

/// Reads a table with an edge in each row. Commas, semicolons, tabs or spaces
/// separate its fields. One that has a second reading is refused.
llvm::Expected<Graph> parseCsv(llvm::StringRef Text, llvm::StringRef Path,
                               WarningHandler Warn);

} // namespace dlhybrid

#endif
