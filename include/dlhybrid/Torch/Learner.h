// Fits the networks to lessons, with libtorch.
#ifndef DLHYBRID_TORCH_LEARNER_H
#define DLHYBRID_TORCH_LEARNER_H

#include "dlhybrid/Model/BranchLesson.h"
#include "dlhybrid/Model/Lesson.h"
#include "dlhybrid/Model/Network.h"

#include "llvm/ADT/ArrayRef.h"

namespace dlhybrid {

struct LearningOptions {
  /// How often each lesson is seen.
  float Passes = 1;
  /// Adam's highest step size. It falls to zero by the end.
  float Rate = 3e-3F;
  /// Otherwise the network learns without a memory of earlier nodes.
  bool Recurrent = true;
  uint64_t Seed = 0;
};

/// Minimises the weighted logistic loss of the preferences. If a choice
/// sometimes wins and sometimes loses, its score is then above the other's
/// exactly when it wins on average.
Network learn(const Network &Start, llvm::ArrayRef<Lesson> Lessons,
              const LearningOptions &Options);

/// Minimises the weighted cross entropy, which is least for probabilities that
/// are right on average. Cost is linear in frequency, so that is what counts.
Network learnBranches(const Network &Start,
                      llvm::ArrayRef<BranchLesson> Lessons,
                      const LearningOptions &Options);

/// The network's yardstick: a logistic regression on each edge feature, alone
/// and times each branch feature.
std::unique_ptr<BranchScorer>
learnLogistic(llvm::ArrayRef<BranchLesson> Lessons,
              const LearningOptions &Options);

} // namespace dlhybrid

#endif
