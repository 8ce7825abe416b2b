#ifndef DLHYBRID_SUPPORT_TEMPORARYFOLDER_H
#define DLHYBRID_SUPPORT_TEMPORARYFOLDER_H

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/FileSystem.h"

namespace dlhybrid {

/// A folder that is removed, with all that it holds, when this goes away.
class TemporaryFolder {
public:
  TemporaryFolder() = default;
  TemporaryFolder(const TemporaryFolder &) = delete;
  TemporaryFolder &operator=(const TemporaryFolder &) = delete;
  ~TemporaryFolder() {
    if (!Folder.empty())
      llvm::consumeError(
          llvm::errorCodeToError(llvm::sys::fs::remove_directories(Folder)));
  }

  llvm::Error create() {
    llvm::SmallString<128> Made;
    if (auto Failure = llvm::sys::fs::createUniqueDirectory("dlhybrid", Made))
      return llvm::createStringError("no temporary folder: " +
                                     Failure.message());
    Folder = Made;
    return llvm::errorCodeToError(llvm::sys::fs::make_absolute(Folder));
  }

  std::string path(llvm::StringRef Name = "") const {
    return (Folder + "/" + Name).str();
  }

private:
  llvm::SmallString<128> Folder;
};

} // namespace dlhybrid

#endif
