// Reads a function's branches, and predicts them.
#ifndef DLHYBRID_FREQUENCY_BRANCHES_H
#define DLHYBRID_FREQUENCY_BRANCHES_H

#include "dlhybrid/Frequency/Branch.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <memory>
#include <vector>

namespace llvm {
class Function;
class Module;
} // namespace llvm

namespace dlhybrid {

class Callees;

class BranchReader {
public:
  /// Takes time in proportion to the module.
  explicit BranchReader(const llvm::Module &Unit);
  ~BranchReader();

  /// Visits the branches in reverse post order.
  void read(llvm::Function &F,
            llvm::function_ref<void(const Branch &)> Visit) const;

private:
  std::unique_ptr<Callees> Known;
};

/// Turns a scorer's scores for the branches of one function into probabilities.
class BranchPredictor {
public:
  explicit BranchPredictor(BranchScorer &Scorer) : Scorer(Scorer) {}

  /// One probability for each edge, valid until the next call.
  llvm::ArrayRef<float> predict(const Branch &Next);

private:
  BranchScorer &Scorer;
  unsigned Seen = 0;
  std::vector<float> Probabilities;
};

} // namespace dlhybrid

#endif
