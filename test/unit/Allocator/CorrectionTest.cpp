// Two overlapping values are predicted one color. The shorter keeps it, and so
// is the second end of the invalid edge.
#include "PlanChecker.h"
#include "TextProblem.h"

#include "dlhybrid/Allocator/Allocator.h"

#include <gtest/gtest.h>

using namespace dlhybrid;
using namespace dlhybrid::test;
using Colors = std::vector<Color>;

static Allocation correct(const std::string &LongMayUse,
                          const std::string &ShortMayUse) {
  Problem Task = problemFrom(R"(problem
    bank lanes=r0,r1
    class
    block entry=0 exit=6
    value live=1w-5r
      write at=1
      read at=5 allowed=)" + LongMayUse +
                             R"(
    value live=2w-3r
      write at=2
      read at=3 allowed=)" + ShortMayUse);
  Coloring OneColor(2);
  AllocatorOptions Options{/*Effort=*/0};
  Options.AbstractColors = &OneColor;
  Allocation Outcome = allocate(Task, Options);
  EXPECT_EQ(findFault(Task, Outcome.Result), "");
  EXPECT_EQ(Outcome.Statistics.InvalidEdges, 1U);
  return Outcome;
}

static std::vector<size_t> curesOf(const Allocation &Outcome) {
  const CorrectionCounts &Cured = Outcome.Statistics.Corrections;
  return {Cured.CuredEarlier, Cured.ReusedAtFirst, Cured.ReusedAtSecond,
          Cured.NewColors};
}

TEST(Correction, RecolorsTheFirstEndIfItCan) {
  Allocation Outcome = correct("0-1", "0-1");
  EXPECT_EQ(curesOf(Outcome), (std::vector<size_t>{0, 1, 0, 0}));
  EXPECT_EQ(Outcome.Result.OperandColors, (Colors{1, 1, 0, 0}));
}

TEST(Correction, ElseRecolorsTheSecond) {
  Allocation Outcome = correct("0", "0-1");
  EXPECT_EQ(curesOf(Outcome), (std::vector<size_t>{0, 0, 1, 0}));
  EXPECT_EQ(Outcome.Result.OperandColors, (Colors{0, 0, 1, 1}));
}

TEST(Correction, ElseSplitsTheFirst) {
  Allocation Outcome = correct("0", "0");
  EXPECT_EQ(curesOf(Outcome), (std::vector<size_t>{0, 0, 0, 1}));
  EXPECT_EQ(Outcome.Result.OperandColors, (Colors{1, 0, 0, 0}));
  EXPECT_EQ(Outcome.Result.Moves.size(), 1U);
}
