#include "dlhybrid/Allocator/Solver.h"

#include "dlhybrid/Allocator/InterferenceGraph.h"
#include "dlhybrid/Graph/GraphColorer.h"

using namespace dlhybrid;

Solver::Solver(const Model *Predictor)
    : NodeScorer(Predictor ? Predictor->createScorer()
                           : createHeuristicScorer()),
      Colorer(Predictor ? Predictor->graphColorer() : nullptr),
      Guide(Predictor ? Predictor->createGuide() : nullptr) {}

llvm::Expected<Allocation> Solver::solve(const Problem &Task,
                                         AllocatorOptions Options) {
  Options.Predictor = NodeScorer.get();
  Options.Guide = Guide.get();
  if (NodeScorer || Options.Simplest)
    return allocate(Task, Options);
  llvm::Expected<Coloring> Colors =
      Colorer->predict(buildInterferenceGraph(Task, GraphColorer::WindowSize));
  if (!Colors)
    return Colors.takeError();
  Options.AbstractColors = &*Colors;
  return allocate(Task, Options);
}
