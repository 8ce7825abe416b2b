// Which values a plan keeps in memory, at what cost, and why.
#ifndef DLHYBRID_LIB_CODEGEN_REMARKS_SPILLCAUSES_H
#define DLHYBRID_LIB_CODEGEN_REMARKS_SPILLCAUSES_H

#include "dlhybrid/Allocator/Plan.h"

#include "llvm/ADT/STLFunctionalExtras.h"

namespace dlhybrid {

struct SlotAccess {
  /// It is part of the instruction here, or comes just before it.
  Position At;
  bool IsStore;
  bool IsFolded;
  /// Runs per call of the function.
  double Frequency;
};

/// The point that best explains why a value is in memory.
struct SpillCause {
  Point At = 0;
  /// Whether the value is live across a call here.
  bool IsCall = false;
  /// Those that the value could have, less what the code takes or destroys.
  unsigned Registers = 0;
  /// Those that the instructions here need for themselves.
  unsigned FixedRegisters = 0;
  /// The values of its bank that are live here, itself included. Those that can
  /// be recomputed need no register, and are left out.
  std::vector<ValueId> Live;
};

struct Spill {
  ValueId Value = NoId;
  std::vector<SlotAccess> Accesses;
  /// Stores and reloads per call of the function.
  double Frequency = 0;
  SpillCause Cause;
};

/// How often a position runs per call of the function.
using RunsAt = llvm::function_ref<double(Position)>;

/// The costliest comes first.
std::vector<Spill> findCostliestSpills(const Problem &Task, const Plan &Chosen,
                                       RunsAt Runs, size_t Most);

} // namespace dlhybrid

#endif
