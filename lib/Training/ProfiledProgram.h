// Reads what a program's branches look like, and how they really went.
#ifndef DLHYBRID_LIB_TRAINING_PROFILEDPROGRAM_H
#define DLHYBRID_LIB_TRAINING_PROFILEDPROGRAM_H

#include "dlhybrid/Model/BranchLesson.h"

#include "llvm/Support/Error.h"

namespace dlhybrid {

struct FunctionLessons {
  /// Empty unless other modules may hold a copy of the function.
  std::string SharedName;
  std::vector<BranchLesson> Lessons;
};

/// Path is bitcode or textual IR. Its counts come from Profile if that is
/// given, or else from the module itself, or else from a .profdata file of the
/// same name. A weight says how much a branch matters within the program.
llvm::Expected<std::vector<FunctionLessons>>
readProfiledProgram(llvm::StringRef Path, llvm::StringRef Profile);

} // namespace dlhybrid

#endif
