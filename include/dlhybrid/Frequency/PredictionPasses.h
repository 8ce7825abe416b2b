// Tells the code generator how often code runs, where no profile does.
#ifndef DLHYBRID_FREQUENCY_PREDICTIONPASSES_H
#define DLHYBRID_FREQUENCY_PREDICTIONPASSES_H

#include "dlhybrid/Model/BranchScorer.h"

#include <memory>

namespace llvm {
class Function;
class Pass;
} // namespace llvm

namespace dlhybrid {

/// Returns null for a function that keeps LLVM's estimates.
using BranchScorerFactory =
    std::unique_ptr<BranchScorer> (*)(const llvm::Function &);

/// Functions with a profile or optimized for size, and branches with weights or
/// marked unpredictable, stay as they are.
llvm::Pass *createPredictionPass(BranchScorerFactory CreateScorer);

/// Gives the machine code's edges what that pass predicted.
extern char &WeighEdgesID;
/// Adapts them to the order and the alignment of blocks.
extern char &WeighForLayoutID;

} // namespace dlhybrid

#endif
