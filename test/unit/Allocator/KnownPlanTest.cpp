// Problems so small that the best plan is plain to see.
#include "PlanChecker.h"
#include "SmallProblem.h"

#include "dlhybrid/Allocator/ProblemFile.h"
#include "dlhybrid/Allocator/Solver.h"

#include <gtest/gtest.h>

using namespace dlhybrid;
using namespace dlhybrid::test;
using Lines = std::vector<std::string>;
using Colors = std::vector<Color>;

static Allocation solveValid(const Problem &Task,
                             AllocatorOptions Options = {}) {
  EXPECT_EQ(llvm::toString(validateProblem(Task)), "");
  return llvm::cantFail(Solver(&builtinModel()).solve(Task, Options));
}

static Plan planFor(SmallProblem &Code) {
  Problem Task = Code.complete();
  Plan Result = solveValid(Task).Result;
  EXPECT_EQ(findFault(Task, Result), "");
  return Result;
}

/// Each move's kind and block.
static Lines movesOf(SmallProblem &Code) {
  Lines Moves;
  for (const Move &Each : planFor(Code).Moves) {
    BlockId Id = 0;
    while (Code.Task.Blocks[Id].Exit < Each.Before)
      ++Id;
    Moves.push_back((Each.To == InMemory     ? "store in "
                     : Each.From == InMemory ? "load in "
                                             : "copy in ") +
                    std::to_string(Id));
  }
  return Moves;
}

/// A value that lives past a call in block 1, which may be skipped.
static SmallProblem acrossCall(float CallFrequency) {
  SmallProblem Code(2, /*CalleeSaved=*/0b10);
  Code.addBlock(2, 1, {1, 2});
  Code.addBlock(3, CallFrequency, {2});
  Code.addBlock(2);
  Code.define(1, {8});
  Code.call(5);
  return Code;
}

TEST(KnownPlan, NoValuesCostNothing) {
  SmallProblem Code(1);
  Code.addBlock(1);
  EXPECT_EQ(planFor(Code).Total, 0);
}

TEST(KnownPlan, AReadAndAWriteShareARegister) {
  SmallProblem Code(1);
  Code.addBlock(4);
  Code.define(1, {2});
  Code.define(2, {3});
  EXPECT_EQ(planFor(Code).Total, 0);
}

TEST(KnownPlan, AChainOfCopiesVanishes) {
  SmallProblem Code(4);
  Code.addBlock(4);
  unsigned First = Code.define(1, {2}), Second = Code.define(2, {3});
  Code.Task.Banks[0].Fixed.push_back({{writePoint(3), writePoint(4)}, 2});
  Code.Copies = {{2, {{Second, 0}, {First, 0}}}, {3, {{NoId, 2}, {Second, 0}}}};
  EXPECT_EQ(planFor(Code).OperandColors, (Colors{2, 2, 2, 2}));
}

TEST(KnownPlan, AColdCallPaysForItself) {
  SmallProblem Code = acrossCall(0.01F);
  EXPECT_EQ(movesOf(Code), (Lines{"store in 1", "load in 1"}));
}

TEST(KnownPlan, AHotCallGetsACalleeSavedRegister) {
  SmallProblem Code(2, /*CalleeSaved=*/0b10);
  Code.addBlock(2, 1, {1});
  Code.addBlock(3, 100, {1, 2}).LoopDepth = 1;
  Code.addBlock(1);
  Code.define(1, {4});
  Code.call(5);
  EXPECT_EQ(planFor(Code).OperandColors, (Colors{1, 1}));
  EXPECT_EQ(movesOf(Code), Lines{});
}

TEST(KnownPlan, WhatALoopDoesNotUseWaitsInMemory) {
  SmallProblem Code(2);
  Code.addBlock(3, 1, {1});
  Code.addBlock(3, 100, {1, 2}).LoopDepth = 1;
  Code.addBlock(4);
  Code.define(1, {9, 10, 11});
  Code.define(2, {6});
  Code.define(5, {6});
  EXPECT_EQ(movesOf(Code), (Lines{"store in 0", "load in 2"}));
}

TEST(KnownPlan, AValueIsStoredOnce) {
  SmallProblem Code(1);
  Code.addBlock(7);
  Code.define(1, {3, 4, 6});
  Code.call(2);
  Code.call(5);
  EXPECT_EQ(movesOf(Code), (Lines{"store in 0", "load in 0", "load in 0"}));
}

TEST(KnownPlan, AConstantIsComputedWhereItIsUsed) {
  SmallProblem Code(2, /*CalleeSaved=*/0b10);
  Code.addBlock(4);
  unsigned Constant = Code.addVariable(0, Remat::Compute);
  Code.write(Constant, 1, Folding::Recompute);
  Code.call(2);
  Code.read(Constant, 3);
  EXPECT_EQ(planFor(Code).OperandColors, (Colors{InMemory, 0}));
  EXPECT_EQ(planFor(Code).Total, 0);
}

TEST(KnownPlan, ASingleReadIsFolded) {
  SmallProblem Code(1);
  Code.addBlock(4);
  Code.read(Code.define(1), 3, Folding::Memory);
  Code.call(2);
  EXPECT_EQ(movesOf(Code), Lines{"store in 0"});
}

TEST(KnownPlan, AWriteTakesTheRegisterOfTheOneReadThatCanGiveItUp) {
  SmallProblem Code(2);
  Code.addBlock(6);
  unsigned Tied = Code.define(1, {4});
  Code.read(Tied, 3).Writes = true;
  Code.define(2, {3, 5});
  Code.write(Code.addVariable(), 3).Allowed = 0b01;
  Problem Task = Code.complete();
  for (unsigned Order : {0, 1}) {
    Coloring Predicted = {Order, 1 - Order, 0};
    AllocatorOptions Options;
    Options.AbstractColors = &Predicted;
    EXPECT_EQ(findFault(Task, allocate(Task, Options).Result), "");
  }
}

TEST(KnownPlan, ATerminatorsDeadWriteNeedsOneRegister) {
  SmallProblem Code(1);
  Code.addBlock(1);
  Code.define(1);
  EXPECT_EQ(planFor(Code).Stays.size(), 1U);
}

/// Each effort, and then the simplest allocation.
static std::vector<AllocatorOptions> everyWay() {
  std::vector<AllocatorOptions> Ways;
  for (unsigned Effort = 0; Effort <= MaxEffort; ++Effort)
    Ways.push_back({Effort});
  Ways.emplace_back().Simplest = true;
  return Ways;
}

static void expectSolvedEveryWay(SmallProblem &Code) {
  Problem Task = Code.complete();
  for (const AllocatorOptions &Options : everyWay())
    EXPECT_EQ(findFault(Task, solveValid(Task, Options).Result), "");
}

/// A new variable of a class of these registers that cannot spill.
static unsigned addUnspillable(SmallProblem &Code,
                               llvm::ArrayRef<LaneMask> Registers,
                               Position WrittenAt, Position ReadAt) {
  uint32_t Class = Code.addClass(Registers);
  RegisterClass &Added = Code.Task.Classes[Class];
  Added.CanSpill = false;
  Added.ClobberedBy = {colorsTouching(Added, ~Code.Task.Banks[0].CalleeSaved)};
  unsigned Variable = Code.define(WrittenAt, {ReadAt});
  Code.Variables[Variable].Class = Class;
  return Variable;
}

static void destroy(SmallProblem &Code, Position At, uint8_t Lane) {
  Code.Task.Banks[0].Fixed.push_back(
      {{writePoint(At), readPoint(At + 1)}, Lane});
}

TEST(KnownPlan, OthersGiveWayToATupleThatCannotSpill) {
  SmallProblem Code(4, /*CalleeSaved=*/0b1100);
  Code.addBlock(9);
  Code.define(1, {3, 5, 7, 8});
  addUnspillable(Code, {0b0011, 0b1100}, 2, 6);
  Code.call(4);
  expectSolvedEveryWay(Code);
  EXPECT_EQ(movesOf(Code), (Lines{"store in 0", "load in 0"}));
}

TEST(KnownPlan, AValueThatCannotSpillIsCopiedOutOfTheWay) {
  SmallProblem Code(2);
  Code.addBlock(7);
  addUnspillable(Code, {0b01, 0b10}, 1, 6);
  destroy(Code, 3, 0);
  destroy(Code, 4, 1);
  expectSolvedEveryWay(Code);
  EXPECT_EQ(movesOf(Code), Lines{"copy in 0"});
}

/// Two values that must trade lanes 0 and 1 before position 4.
static SmallProblem swapInABan(unsigned Lanes) {
  SmallProblem Code(Lanes);
  Code.addBlock(5);
  for (unsigned Lane : {0, 1}) {
    unsigned Variable = Code.addVariable();
    Code.write(Variable, 3).Allowed = bitAt(Lane);
    Code.read(Variable, 4).Allowed = bitAt(1 - Lane);
  }
  Code.Task.StackBans = {Code.Task.Blocks[0].span()};
  return Code;
}

TEST(KnownPlan, ACycleInABanGoesThroughAFreeRegister) {
  SmallProblem Code = swapInABan(3);
  expectSolvedEveryWay(Code);
  EXPECT_EQ(movesOf(Code), Lines(3, "copy in 0"));
}

TEST(KnownPlan, AnyCycleGoesThroughAFreeRegister) {
  SmallProblem Code = swapInABan(3);
  Code.Task.StackBans.clear();
  EXPECT_EQ(movesOf(Code), Lines(3, "copy in 0"));
}

TEST(KnownPlan, WhatALoopsBanReadsIsReloadedBeforeIt) {
  SmallProblem Code(2);
  Code.addBlock(4, 1, {1});
  Code.addBlock(2, 10, {2}).LoopDepth = 1;
  Code.addBlock(2, 10, {1, 3}).LoopDepth = 1;
  Code.addBlock(2);
  Code.read(Code.define(1), 9, Folding::Memory);
  Code.define(2, {12});
  Code.call(3);
  Code.define(6, {9});
  Code.Task.StackBans = {{writePoint(6), writePoint(9)}};
  expectSolvedEveryWay(Code);
  EXPECT_EQ(movesOf(Code),
            (Lines{"store in 0", "store in 0", "load in 0", "load in 3"}));
}

static void expectImpossibleAt(SmallProblem &Code, Position At) {
  Problem Task = Code.complete();
  for (const AllocatorOptions &Options : everyWay()) {
    Allocation Outcome = solveValid(Task, Options);
    ASSERT_LT(Outcome.Impossible, Task.Operands.size());
    EXPECT_EQ(Task.Operands[Outcome.Impossible].At, At);
    EXPECT_TRUE(Outcome.Result.OperandColors.empty());
  }
}

TEST(Impossible, MoreReadsThanRegisters) {
  for (unsigned Lanes : {1, 3, 12, 64}) {
    SmallProblem Code(Lanes);
    Code.addBlock(Lanes + 3);
    for (Position At = 1; At <= Lanes + 1; ++At)
      Code.define(At, {Lanes + 2});
    expectImpossibleAt(Code, Lanes + 2);
  }
}

TEST(Impossible, AnEarlyWriteWithNoSpareRegister) {
  SmallProblem Code(1);
  Code.addBlock(3);
  Code.define(1, {2});
  Code.write(Code.addVariable(), 2).WritesEarly = true;
  expectImpossibleAt(Code, 2);
}

TEST(Impossible, TheOnlyAllowedRegisterIsFixed) {
  SmallProblem Code(2);
  Code.addBlock(4);
  Code.read(Code.define(1), 3).Allowed = 0b10;
  Code.Task.Banks[0].Fixed.push_back({{writePoint(2), writePoint(4)}, 1});
  expectImpossibleAt(Code, 3);
}

TEST(Impossible, TwoFoldsAtOnce) {
  SmallProblem Code(1);
  Code.addBlock(5);
  for (Position At : {1, 2, 3})
    Code.read(Code.define(At), 4, Folding::Memory);
  expectImpossibleAt(Code, 4);
}

TEST(Impossible, ACallDestroysAValueThatCannotSpill) {
  SmallProblem Code(2);
  Code.addBlock(4);
  addUnspillable(Code, {0b11}, 1, 3);
  Code.call(2);
  expectImpossibleAt(Code, 1);
}

TEST(Impossible, ACycleInABanWithNoFreeRegister) {
  SmallProblem Code = swapInABan(2);
  expectImpossibleAt(Code, 4);
}
