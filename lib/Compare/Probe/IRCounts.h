// How often each block of the optimized IR runs.
#ifndef DLHYBRID_LIB_COMPARE_PROBE_IRCOUNTS_H
#define DLHYBRID_LIB_COMPARE_PROBE_IRCOUNTS_H

#include "CountTable.h"

namespace dlhybrid {

/// Empty for a function that the profile lacks.
using IRCounts = llvm::DenseMap<const llvm::BasicBlock *, double>;

/// For a function that was labelled, and optimized without the profile.
IRCounts countsFromTable(llvm::Function &F, const CountTable &Table);

/// For a function that was optimized with a profile, as LLVM has kept them.
IRCounts countsFromWeights(llvm::Function &F);

} // namespace dlhybrid

#endif
