// Tells the code generator how often code runs, where no profile does.
#ifndef DLHYBRID_FREQUENCY_FREQUENCIES_H
#define DLHYBRID_FREQUENCY_FREQUENCIES_H

#include "dlhybrid/Frequency/Branches.h"

namespace dlhybrid {

/// The hand-written yardstick of the network.
std::unique_ptr<BranchScorer> createBranchRules();

/// Gives branch weights to the functions that IsWanted. A function with a
/// profile, one that is optimized for size, and a branch that has weights stay
/// as they are.
void predictFrequencies(
    llvm::Module &Unit, BranchScorer &Scorer,
    llvm::function_ref<bool(const llvm::Function &)> IsWanted);

} // namespace dlhybrid

#endif
