// Each problem has one good plan, whose true cost is easy to miscount.
#include "PlanChecker.h"
#include "TextProblem.h"

#include "dlhybrid/Allocator/Allocator.h"
#include "dlhybrid/Allocator/Evaluate.h"

#include <gtest/gtest.h>

using namespace dlhybrid;
using namespace dlhybrid::test;

/// In instructions: a copy is 1, a store 2 and a reload 3. Without bytes, and
/// with 16 instructions in all, these are whole numbers.
static double costOf(const Problem &Task, const Plan &Result) {
  EXPECT_EQ(findFault(Task, Result), "");
  return 16.0 * evaluate(Task, Result) / CostOfFunction;
}

static Problem withoutBytes(const std::string &Records) {
  return problemFrom(
      "problem shrink-wrap copy-bytes=0 slot-bytes=0 remat-bytes=0" + Records);
}

static void expectCost(double Instructions, const std::string &Records) {
  Problem Task = withoutBytes(Records);
  Plan Result = allocate(Task, {}).Result;
  EXPECT_EQ(costOf(Task, Result), Instructions) << printPlan(Task, Result);
  EXPECT_EQ(Result.Total, evaluate(Task, Result));
}

TEST(Evaluate, PricesPlansThatTheAllocatorWouldNotMake) {
  Problem Task = withoutBytes(R"(
    bank lanes=r0,r1,r2 callee-saved=2
      frame one-slot=10,0,0,0
      frame code=100,0,0,0
    class
    block entry=0 exit=16
    value live=1w-3r
      write at=1
      read at=3 fold=memory)");
  auto CostIf = [&](const std::string &Where, const std::string &Moves) {
    return costOf(Task, planFrom(Task, "plan\nvalue operands=r0," + Where +
                                           "\nstay live=1w-1w in=r0"
                                           "\nstay live=2r-3r in=" +
                                           Where + Moves));
  };
  const std::string Leave = "\nmove before=2 value=v0 from=r0 to=";
  EXPECT_EQ(CostIf("r0", ""), 0);
  EXPECT_EQ(CostIf("r1", Leave + "r1"), 1);
  EXPECT_EQ(CostIf("r2", Leave + "r2"), 1 + 100);
  EXPECT_EQ(CostIf("memory", Leave + "memory"), 2 + 2 + 10);
  EXPECT_EQ(
      CostIf("r1", Leave + "memory\nmove before=2 value=v0 from=memory to=r1"),
      2 + 3 + 10);
}

TEST(Total, CountsTheWaitForAReloadOrAFoldedRead) {
  auto Records = [](const std::string &Read) {
    return R"(
    bank lanes=r0
    class
    block entry=0 exit=16
    value live=1w-6r
      write at=1
      )" + Read +
           R"(
    value live=3w-4r
      write at=3
      read at=4)";
  };
  expectCost(2 + 3 + 7, Records("read at=6 delay=7"));
  expectCost(2 + 2 + 7, Records("read at=6 delay=7 fold=memory"));
}

TEST(Total, CountsOneStoreForCopiesThroughMemory) {
  expectCost(2 + 3 + 3, R"(
    bank lanes=r0,r1
    class no-copy
    block entry=0 exit=16
    value live=1w-3w
      write at=1 allowed=0
      read at=2 allowed=1
      update at=3 allowed=0)");
}

static std::string acrossCall(const std::string &Class, const std::string &Kind,
                              const std::string &Definition = "") {
  return "\nbank lanes=r0\nclass clobbered=0 " + Class +
         "\nblock entry=0 exit=16\nclobber at=2w\nvalue live=1w-3r " + Kind +
         "\nwrite at=1 " + Definition + "\nread at=3";
}

TEST(Total, WeighsAccessesByClass) {
  expectCost(2 + 3, acrossCall("", ""));
  expectCost(4 * (2 + 3), acrossCall("access-weight=4", ""));
}

TEST(Total, CountsEachInstructionOfARebuiltValue) {
  expectCost(1, acrossCall("access-weight=4", "remat=compute"));
  expectCost(4, acrossCall("", "remat=compute remat-instructions=4"));
  expectCost(1 + 2, acrossCall("", "remat=load remat-instructions=2"));
  expectCost(0, acrossCall("", "remat=compute remat-instructions=4",
                           "fold=recompute"));
}

TEST(Total, CountsCopiesOfAValueThatCannotMove) {
  expectCost(1, R"(
    bank lanes=r0,r1,r2
      fixed lane=2 live=3w-3w copy-of=v0
      fixed lane=1 live=4w-4w copy-of=v0
    class
    lane-map lanes=0,1,2
    block entry=0 exit=14 abnormal-exit=2 next=b1
    block entry=15 exit=17 abnormal
    value live=1w-16r
      write at=1
      read at=3
      read at=4
      read at=16
    copy to=lane2 from=v0.1
    copy to=lane1 from=v0.2)");
}

static std::string swapWith(const std::string &Bank) {
  return "\nbank " + Bank + R"(
      frame one-slot=10,0,0,0
      frame code=100,0,0,0
    class
    block entry=0 exit=16
    value live=1w-2r
      write at=1 allowed=0
      read at=2 allowed=1
    value live=1w-2r
      write at=1 allowed=1
      read at=2 allowed=0)";
}

TEST(Total, CountsTheWayOutOfACycleOfCopies) {
  expectCost(3, swapWith("lanes=r0,r1,r2"));
  expectCost(1 + 2 + 3 + 10, swapWith("lanes=r0,r1"));
  expectCost(1 + 2 + 3 + 10, swapWith("lanes=r0,r1,r2 callee-saved=2"));
}

TEST(Total, CountsNoSlotForAnUndefinedValue) {
  expectCost(0, R"(
    bank lanes=r0
      frame one-slot=10,0,0,0
      fixed lane=0 live=1w-1w
    class
    block entry=0 exit=16
    value live=1w-1w
      write at=1 fold=undefined)");
}
