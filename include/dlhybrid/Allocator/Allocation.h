// What an allocation is given, and what it gives back.
#ifndef DLHYBRID_ALLOCATOR_ALLOCATION_H
#define DLHYBRID_ALLOCATOR_ALLOCATION_H

#include "dlhybrid/Allocator/Plan.h"
#include "dlhybrid/Graph/ColorCorrection.h"
#include "dlhybrid/Model/Scorer.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace dlhybrid {

constexpr unsigned DefaultEffort = 1;
constexpr unsigned MaxEffort = 3;

struct AllocatorOptions {
  /// 0 predicts and corrects; more adds a longer search, up to MaxEffort.
  unsigned Effort = DefaultEffort;
  /// Predicts the colors, unless one of the next two is set. Null means the
  /// heuristic.
  Scorer *Predictor = nullptr;
  /// An abstract color for each value, as the paper's model predicts them.
  /// Values past its end are left to the correction.
  const Coloring *AbstractColors = nullptr;
  /// Keeps every value in memory between its operands.
  bool Simplest = false;
  /// After the search, exchanges registers to remove copies.
  bool SwapsRegisters = true;
  /// Reports each phase to LLVM's timers.
  bool TimePhases = false;
  /// Is told what each phase decides.
  llvm::raw_ostream *Trace = nullptr;
  /// Chooses the search's mutations. Without one, a hand-written rule does.
  Scorer *Guide = nullptr;
  /// For training: is told what each chosen mutation gained, less the work that
  /// it took, both in steps of work. A look ends after the mutation that it
  /// finds.
  llvm::function_ref<void(float Profit)> AfterMove = nullptr;
};

struct AllocatorStatistics {
  uint64_t InvalidEdges = 0;
  /// Nodes for which the prediction was memory.
  uint64_t PredictedMemory = 0;
  CorrectionCounts Corrections;
  Cost CostAfterCorrection = 0;
  uint64_t MovesTried = 0;
  uint64_t MovesKept = 0;
};

struct Allocation {
  Plan Result;
  AllocatorStatistics Statistics;
  /// An operand for which no register can be found, or NoId. Result is empty
  /// if there is one.
  OperandId Impossible = NoId;
};

} // namespace dlhybrid

#endif
