// Tells the code generator how often code runs, where no profile does.
#ifndef DLHYBRID_FREQUENCY_PREDICTIONPASSES_H
#define DLHYBRID_FREQUENCY_PREDICTIONPASSES_H

#include "dlhybrid/Model/BranchScorer.h"

#include <memory>

namespace llvm {
class Function;
class TargetPassConfig;
namespace legacy {
class PassManagerBase;
} // namespace legacy
} // namespace llvm

namespace dlhybrid {

/// Returns null for a function that keeps LLVM's estimates.
using BranchScorerFactory =
    std::unique_ptr<BranchScorer> (*)(const llvm::Function &);

/// Predicts branches at this point of Passes, and hands the result over after
/// instruction selection. Functions with a profile or optimized for size, and
/// branches with weights or marked unpredictable, stay as they are.
void addPredictionPasses(llvm::legacy::PassManagerBase &Passes,
                         llvm::TargetPassConfig &Config,
                         BranchScorerFactory CreateScorer);

} // namespace dlhybrid

#endif
