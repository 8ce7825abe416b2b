#ifndef DLHYBRID_PAPER_BUDGET_H
#define DLHYBRID_PAPER_BUDGET_H

#include <algorithm>
#include <cstdint>

namespace dlhybrid {

/// Work that a search may still do, in steps of about one visit to a node or an
/// edge. Counting work instead of time makes results repeatable.
class Budget {
public:
  explicit Budget(uint64_t Steps) : Left(Steps) {}

  uint64_t left() const { return Left; }
  bool isSpent() const { return Left == 0; }
  void spend(uint64_t Steps) { Left -= std::min(Left, Steps); }

  /// Lets Task work for at most Steps of this budget.
  template <typename Function> auto lend(uint64_t Steps, Function Task) {
    Budget Part(std::min(Steps, Left));
    spend(Part.Left);
    auto Result = Task(Part);
    Left += Part.Left;
    return Result;
  }

private:
  uint64_t Left;
};

} // namespace dlhybrid

#endif
