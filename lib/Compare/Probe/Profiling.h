// The probe's options, and the steps by which it reads a profile.
#ifndef DLHYBRID_LIB_COMPARE_PROBE_PROFILING_H
#define DLHYBRID_LIB_COMPARE_PROBE_PROFILING_H

#include "MachineCounts.h"

namespace llvm {
class Pass;
class PassBuilder;
} // namespace llvm

namespace dlhybrid {

/// Labels the code before it is optimized, if a table is recorded or used.
void registerLabeling(llvm::PassBuilder &Builder);

/// Prepares Counts, and prints a line of JSON for each call that the table
/// counts and that has been inlined. It must be the first pass.
llvm::Pass *createCountPreparation(MachineCounts &Counts);

} // namespace dlhybrid

#endif
