// What can be settled only when every file has been measured.
#ifndef DLHYBRID_COMPARE_TOTALS_H
#define DLHYBRID_COMPARE_TOTALS_H

#include "dlhybrid/Compare/Comparison.h"
#include "dlhybrid/Support/FunctionPatterns.h"

namespace dlhybrid {

bool hasRealCounts(llvm::ArrayRef<FileComparison> Files);

/// Weights each function by how often it ran, in place of its size. One that
/// has no counts gets no weight.
void weightByRealCounts(llvm::MutableArrayRef<FileComparison> Files);

/// Drops the other functions, and the files that compiled and have none left.
void keepFunctions(std::vector<FileComparison> &Files,
                   const FunctionPatterns &Wanted);

} // namespace dlhybrid

#endif
