#ifndef DLHYBRID_TOOLS_OPTIMUM_REPORT_H
#define DLHYBRID_TOOLS_OPTIMUM_REPORT_H

#include "Optimum.h"

namespace dlhybrid {

constexpr std::array<unsigned, 2> ComparedEfforts{1, 3};
using CostByEffort = std::array<Cost, ComparedEfforts.size()>;

/// Prints a row for each function, and then the sums.
class OptimumReport {
public:
  void add(const Problem &Task, const CostByEffort &Costs,
           const Optimum &Found);
  void finish() const;

private:
  /// Costs are weighted by instructions, as in dlhybrid-replay's total.
  struct Totals {
    unsigned Functions = 0;
    double Instructions = 0, Bound = 0;
    std::array<double, ComparedEfforts.size()> Costs{};
    std::array<unsigned, ComparedEfforts.size()> AtBound{};

    void add(const Problem &Task, const CostByEffort &Own, Cost OwnBound);
    void print(llvm::StringRef Title, llvm::StringRef BoundName) const;
  };

  Totals Proved, All;
};

} // namespace dlhybrid

#endif
