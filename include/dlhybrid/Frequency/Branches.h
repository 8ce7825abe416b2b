// A function's branches, as a predictor sees them.
#ifndef DLHYBRID_FREQUENCY_BRANCHES_H
#define DLHYBRID_FREQUENCY_BRANCHES_H

#include "dlhybrid/Frequency/Features.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <memory>
#include <vector>

namespace llvm {
class BasicBlock;
class Function;
class Instruction;
class Module;
} // namespace llvm

namespace dlhybrid {

/// A conditional branch or a switch. It has an edge for each distinct
/// successor.
struct Branch {
  BranchFeatures Features{};
  std::vector<EdgeFeatures> Edges;
  /// For each successor of the instruction, its edge.
  std::vector<unsigned> EdgeOfSuccessor;
  /// For each edge, the highest probability that the program itself allows: it
  /// may lead to a cold call, or to one that does not return.
  std::vector<float> Ceilings;
  llvm::Instruction *Terminator = nullptr;
};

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
