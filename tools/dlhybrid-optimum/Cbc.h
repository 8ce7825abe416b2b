// Integer programs, and solving them with the program cbc.
#ifndef DLHYBRID_TOOLS_OPTIMUM_CBC_H
#define DLHYBRID_TOOLS_OPTIMUM_CBC_H

#include "dlhybrid/Allocator/Plan.h"

#include "llvm/Support/Error.h"

#include <map>

namespace dlhybrid {

/// A linear expression: the factor of each variable.
struct Sum {
  std::map<unsigned, int> Factors;

  Sum &add(const Sum &Other, int Times = 1) {
    for (auto [Variable, Factor] : Other.Factors)
      Factors[Variable] += Times * Factor;
    return *this;
  }
  Sum operator+(const Sum &Other) const { return Sum(*this).add(Other); }
  Sum operator-(const Sum &Other) const { return Sum(*this).add(Other, -1); }
};

struct Solution {
  /// No solution costs less. It is the objective if IsProved.
  Cost Bound = 0;
  Cost Objective = 0;
  bool IsProved = false;
  /// Empty if no solution was found. With IsProved, there is none.
  std::vector<double> Values;

  bool holds(const Sum &Choice) const;
};

/// Minimizes the price of variables that are between 0 and 1.
class IntegerProgram {
public:
  Sum addBinary(Cost Price = 0);
  /// For what the binaries decide, so that the solver need not branch on it.
  Sum addFraction(Cost Price = 0);
  /// Relation is "<=", "=" or ">=".
  void require(const Sum &Left, llvm::StringRef Relation, int Right);

  llvm::Expected<Solution> solve(unsigned Seconds) const;

private:
  std::string Objective, Rows, Bounds, Binaries;
  unsigned VariableCount = 0;
};

} // namespace dlhybrid

#endif
