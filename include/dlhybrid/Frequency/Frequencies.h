// Says how often each edge of a branch is taken.
#ifndef DLHYBRID_FREQUENCY_FREQUENCIES_H
#define DLHYBRID_FREQUENCY_FREQUENCIES_H

#include "dlhybrid/Frequency/Branches.h"

namespace dlhybrid {

/// The hand-written yardstick of the network.
std::unique_ptr<BranchScorer> createBranchRules();

/// The share of each edge: the prediction, kept short of certainty and under
/// the branch's ceilings.
llvm::SmallVector<float, 2> hedge(const Branch &Next,
                                  llvm::ArrayRef<float> Predicted);

} // namespace dlhybrid

#endif
