#ifndef DLHYBRID_LIB_ALLOCATOR_PREDICTION_CORRECTION_H
#define DLHYBRID_LIB_ALLOCATOR_PREDICTION_CORRECTION_H

#include "Prediction/Prediction.h"

#include "dlhybrid/Graph/ColorCorrection.h"

namespace dlhybrid {

struct CorrectionOutcome {
  CorrectionCounts Counts;
  /// A piece for which no register can be found, or NoId.
  PieceId Impossible = NoId;
};

/// ColorCorrection on a machine: places every value, whatever was predicted.
CorrectionOutcome correctPrediction(Placer &Work, CandidateFinder &Finder,
                                    const Prediction &Predicted);

/// Keeps every value in memory between its operands. Returns a piece for which
/// no register can be found, or NoId.
PieceId spillEverything(Placer &Work);

} // namespace dlhybrid

#endif
