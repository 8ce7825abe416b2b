#ifndef DLHYBRID_LIB_ALLOCATOR_PROBLEM_INVARIANTS_H
#define DLHYBRID_LIB_ALLOCATOR_PROBLEM_INVARIANTS_H

#include "llvm/Support/Error.h"

namespace dlhybrid {

/// For `assert(holds(X.verify()))`: says which invariant is broken.
inline bool holds(llvm::Error Verdict) {
  if (!Verdict)
    return true;
  llvm::logAllUnhandledErrors(std::move(Verdict), llvm::errs(), "DLHybrid: ");
  return false;
}

} // namespace dlhybrid

#endif
