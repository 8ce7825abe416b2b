#ifndef DLHYBRID_LIB_ALLOCATOR_PREDICTION_PREDICTION_H
#define DLHYBRID_LIB_ALLOCATOR_PREDICTION_PREDICTION_H

#include "Prediction/Candidates.h"

#include "dlhybrid/Graph/Coloring.h"

namespace dlhybrid {

/// Two neighbors with one color. Second holds it; First is unplaced.
struct InvalidEdge {
  ValueId First, Second;
};

/// A color or memory for each node. The nodes whose colors clash with none are
/// placed in the Assignment.
struct Prediction {
  std::vector<Color> Colors;
  std::vector<InvalidEdge> InvalidEdges;
  /// The nodes in the order in which they were predicted.
  std::vector<ValueId> Order;
};

/// Asks a scorer for each node's color. Any scores are safe. The best start
/// for a search need not be the best result without one, so it is told the
/// effort.
Prediction predictColors(Placer &Work, CandidateFinder &Finder,
                         Scorer &Predictor, unsigned Effort = 0);

/// Maps abstract colors, one per value, onto registers.
Prediction adoptColors(Placer &Work, const Coloring &Abstract);

} // namespace dlhybrid

#endif
