// What training needs from the allocator: the cost of many different choices.
#ifndef DLHYBRID_ALLOCATOR_REHEARSAL_H
#define DLHYBRID_ALLOCATOR_REHEARSAL_H

#include "dlhybrid/Allocator/Allocator.h"

#include <optional>

namespace dlhybrid {

struct PieceGraph;

/// Allocates one problem again and again. Unlike allocate(), it cuts the values
/// only once, keeps to one place for the frame, and stops before the search.
class Rehearsal {
public:
  /// ShrinkWrap has no effect on a problem whose frame cannot move. Effort
  /// is only what the predictor is told.
  Rehearsal(const Problem &Input, bool ShrinkWrap, unsigned Effort);
  ~Rehearsal();

  /// Walks the nodes, and stops there.
  void predict(Scorer &Predictor) const;

  struct Outcome {
    Cost Total;
    /// The steps taken: a clock that every host agrees on.
    uint64_t Work;
  };

  /// Nothing if there is no legal allocation.
  std::optional<Outcome> run(Scorer &Predictor) const;

private:
  std::unique_ptr<PieceGraph> Graph;
  unsigned Effort;
};

/// Whether Predictor does best with the frame shrink-wrapped.
bool shrinkWrappingPays(const Problem &Input, Scorer &Predictor,
                        unsigned Effort);

/// Gives each node the kind of place that Goal gives it. Among registers of
/// that kind, which are interchangeable, it chooses as the heuristic does.
std::unique_ptr<Scorer> createPlanFollower(const Problem &Input,
                                           const Plan &Goal);

} // namespace dlhybrid

#endif
