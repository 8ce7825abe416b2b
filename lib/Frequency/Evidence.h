// What other code says about a branch: earlier tests of the same value, the
// constants that reach it, and what callers do with the function's result.
#ifndef DLHYBRID_LIB_FREQUENCY_EVIDENCE_H
#define DLHYBRID_LIB_FREQUENCY_EVIDENCE_H

#include "Condition.h"
#include "dlhybrid/Frequency/Branch.h"

#include "llvm/Analysis/BranchProbabilityInfo.h"

namespace dlhybrid {

/// From -1 to 1: whether callers that get Result leave at once.
float callersGiveUp(const Callees::Summary &Callee,
                    const llvm::Constant &Result);

class Evidence {
public:
  Evidence(llvm::Function &F, Flow &Function, const Callees &Known);

  /// For every branch, before the first is described.
  void count(const Condition &Test);
  /// For the branches in reverse post order. Test must outlive this.
  void describe(const Condition &Test, Branch &Out);

private:
  struct Subject {
    unsigned Tests = 0, TestsOnTheWay = 0;
    const Condition *LastTest = nullptr;
    const llvm::Instruction *LastBranch = nullptr;
  };

  void describeEarlierTests(const Condition &Test, Branch &Out);
  void describeSources(const Condition &Test, Branch &Out) const;

  const Flow &Function;
  const Callees &Known;
  llvm::BranchProbabilityInfo Estimates;
  llvm::DenseMap<std::pair<const llvm::Value *, const llvm::Value *>, Subject>
      Subjects;
};

} // namespace dlhybrid

#endif
