#ifndef DLHYBRID_LIB_TRAINING_OVERHEAD_H
#define DLHYBRID_LIB_TRAINING_OVERHEAD_H

#include "Dumps.h"
#include "dlhybrid/Model/Network.h"

namespace dlhybrid {

/// What one predictor's allocations cost, with functions weighted by size.
struct Overhead {
  std::vector<double> ByProgram;

  /// The geometric mean, over programs, of this divided by Baseline. Small
  /// programs, whose ratios are mostly luck, count for less.
  double relativeTo(const Overhead &Baseline) const;
};

struct Overheads {
  /// At effort 0, and at the default effort.
  Overhead Quick, Default;
};

/// Allocates every dump with Net, or with the heuristic if it is null.
llvm::Expected<Overheads> measureOverheads(llvm::ArrayRef<Dump> Dumps,
                                           const Network *Net);

/// Says whether Trained beats the shipped model on functions it never saw.
llvm::Error printVerdict(const DumpSplit &Split, const Network &Trained,
                         llvm::raw_ostream &Out);

} // namespace dlhybrid

#endif
