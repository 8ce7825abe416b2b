#ifndef DLHYBRID_TOOLS_OPTIMUM_OPTIMUM_H
#define DLHYBRID_TOOLS_OPTIMUM_OPTIMUM_H

#include "dlhybrid/Allocator/Plan.h"

#include "llvm/Support/Error.h"

#include <optional>

namespace dlhybrid {

/// Costs that differ by no more, a millionth of the function, count as equal.
constexpr Cost Rounding = CostOfFunction >> 20;

/// The least that the search's total can be, on the scale of Plan::Total.
struct Optimum {
  /// The optimum if IsProved, and else a lower bound on it.
  Cost Bound = 0;
  bool IsProved = false;
  /// The best plan found. Its total also has what the search cannot see: cycles
  /// of copies, and exactly which values use a slot.
  std::optional<Plan> Best;
};

/// The solver gets this many seconds for each place of the frame.
llvm::Expected<Optimum> findOptimum(const Problem &Task, unsigned Seconds);

} // namespace dlhybrid

#endif
