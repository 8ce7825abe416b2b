#ifndef DLHYBRID_TEST_ALLOCATOR_TEXTPROBLEM_H
#define DLHYBRID_TEST_ALLOCATOR_TEXTPROBLEM_H

#include "dlhybrid/Allocator/TextForm.h"

namespace dlhybrid::test {

/// A fault in the text ends the run with its message.
inline Problem problemFrom(llvm::StringRef Text) {
  return llvm::ExitOnError()(parseProblemText(Text, "problem"));
}

inline Plan planFrom(const Problem &Task, llvm::StringRef Text) {
  return llvm::ExitOnError()(parsePlanText(Task, Text, "plan"));
}

} // namespace dlhybrid::test

#endif
