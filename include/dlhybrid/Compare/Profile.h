// The profile that a user names, to judge the code by.
#ifndef DLHYBRID_COMPARE_PROFILE_H
#define DLHYBRID_COMPARE_PROFILE_H

#include "dlhybrid/Support/TemporaryFolder.h"

#include <set>
#include <string>

namespace dlhybrid {

class Profile {
public:
  /// Input is an instrumented run's profile in any of LLVM's forms, or a folder
  /// of raw ones. Profdata is the path of llvm-profdata.
  llvm::Error open(const std::string &Input, const std::string &Profdata);

  /// In the indexed form that clang reads.
  std::string path() const { return Folder.path("merged.profdata"); }

  /// A static function's name starts with its file, as the profiled build
  /// spelled that. Returns the spelling that fits the path best, or "".
  std::string spellingOf(llvm::StringRef SourcePath) const;

private:
  llvm::Error readSpellings();

  TemporaryFolder Folder;
  std::set<std::string> Spellings;
};

} // namespace dlhybrid

#endif
