// Fits the frequency network to true counts, with libtorch.
#ifndef DLHYBRID_TORCH_BRANCHLEARNER_H
#define DLHYBRID_TORCH_BRANCHLEARNER_H

#include "dlhybrid/Model/BranchLesson.h"
#include "dlhybrid/Torch/Learner.h"

namespace dlhybrid {

/// Minimises the weighted cross entropy, which is least for probabilities that
/// are right on average. Cost is linear in frequency, so that is what counts.
Network learnBranches(const Network &Start,
                      llvm::ArrayRef<BranchLesson> Lessons,
                      const LearningOptions &Options);

} // namespace dlhybrid

#endif
