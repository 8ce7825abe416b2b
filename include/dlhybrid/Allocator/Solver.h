#ifndef DLHYBRID_ALLOCATOR_SOLVER_H
#define DLHYBRID_ALLOCATOR_SOLVER_H

#include "dlhybrid/Allocator/Allocator.h"
#include "dlhybrid/Model/Model.h"

namespace dlhybrid {

/// Allocates with a model of either kind. Each thread needs its own.
class Solver {
public:
  /// Null means the heuristic. The model must outlive the solver.
  explicit Solver(const Model *Predictor);

  /// Fills in the options' predictor and guide. Fails only if the model does.
  llvm::Expected<Allocation> solve(const Problem &Task,
                                   AllocatorOptions Options);

private:
  /// One of the two is null.
  std::unique_ptr<Scorer> NodeScorer;
  const GraphColorer *Colorer;
  std::unique_ptr<Scorer> Guide;
};

} // namespace dlhybrid

#endif
