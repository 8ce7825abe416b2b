// Reading a file that an editor may have saved.
#ifndef DLHYBRID_SUPPORT_TEXTFILE_H
#define DLHYBRID_SUPPORT_TEXTFILE_H

#include "dlhybrid/Support/Files.h"

namespace dlhybrid {

/// As readFile, but what has a byte-order mark comes as UTF-8 without one.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readTextFile(llvm::StringRef Path);

} // namespace dlhybrid

#endif
