#include "Optimum.h"
#include "PlanChecker.h"
#include "RandomProblem.h"

#include "dlhybrid/Allocator/Allocator.h"
#include "dlhybrid/Allocator/Evaluate.h"

#include <gtest/gtest.h>

using namespace dlhybrid;
using namespace dlhybrid::test;

static Cost costAtEffort(const Problem &Task, unsigned Effort) {
  return allocate(Task, {Effort}).Result.Total;
}

// findOptimum() fails unless its solution is legal and costs its objective.
TEST(Optimum, IsAValidPlanAndNeverAboveTheAllocator) {
  constexpr unsigned Wanted = 40, MostOperands = 30, Seconds = 60;
  unsigned Solved = 0, Better = 0;
  for (uint64_t Seed = 0; Solved < Wanted; ++Seed) {
    Problem Task = randomProblem(Seed, 1 + Seed % 5);
    if (Task.Operands.size() > MostOperands)
      continue;
    SCOPED_TRACE(Task.Name);
    llvm::Expected<Optimum> Found = findOptimum(Task, Seconds);
    ASSERT_TRUE(!!Found) << toString(Found.takeError());
    ASSERT_TRUE(Found->IsProved && Found->Best);
    ++Solved;
    EXPECT_EQ(findFault(Task, *Found->Best), "");
    EXPECT_EQ(evaluate(Task, *Found->Best), Found->Best->Total);
    for (unsigned Effort = 0; Effort <= MaxEffort; ++Effort)
      EXPECT_LE(Found->Bound, costAtEffort(Task, Effort) + Rounding);
    Better += Found->Best->Total + Rounding < costAtEffort(Task, 1);
  }
  EXPECT_GT(Better, 0U);
}
