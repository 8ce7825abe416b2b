// One branch, as a predictor sees it.
#ifndef DLHYBRID_FREQUENCY_BRANCH_H
#define DLHYBRID_FREQUENCY_BRANCH_H

#include "dlhybrid/Frequency/Features.h"

#include <vector>

namespace llvm {
class Instruction;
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

} // namespace dlhybrid

#endif
