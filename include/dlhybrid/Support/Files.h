// Reading and writing files, with errors that name the file.
#ifndef DLHYBRID_SUPPORT_FILES_H
#define DLHYBRID_SUPPORT_FILES_H

#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"

namespace dlhybrid {

/// An error that reads "PATH: CAUSE".
llvm::Error fileError(llvm::StringRef Path, const llvm::Twine &Cause);

/// Reads a file, or standard input for "-".
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readFile(llvm::StringRef Path);

/// As readFile, but what has a byte-order mark comes as UTF-8 without one.
llvm::Expected<std::unique_ptr<llvm::MemoryBuffer>>
readTextFile(llvm::StringRef Path);

/// Writes a file whole or not at all.
llvm::Error writeFile(llvm::StringRef Path, llvm::StringRef Contents);

} // namespace dlhybrid

#endif
