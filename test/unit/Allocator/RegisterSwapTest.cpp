#include "RandomProblem.h"
#include "SmallProblem.h"

#include "Pieces/PieceGraphBuilder.h"
#include "Prediction/Correction.h"
#include "Search/RegisterSwap.h"

#include <gtest/gtest.h>

using namespace dlhybrid;
using namespace dlhybrid::test;
using Colors = std::vector<Color>;

/// Three values, of which each overlaps the next. The last is copied to lane 0.
static SmallProblem staircase() {
  SmallProblem Code(2);
  Code.addBlock(7);
  Code.define(1, {3});
  Code.define(2, {5});
  unsigned Last = Code.define(4, {6});
  Code.Task.Banks[0].Fixed.push_back({{writePoint(6), writePoint(7)}, 0});
  Code.Copies = {{6, {{NoId, 0}, {Last, 0}}}};
  return Code;
}

/// The color of each value's last piece, after the swaps.
static Colors swapFrom(SmallProblem &Code, const Colors &Start) {
  Problem Task = Code.complete();
  PieceGraph Graph = buildPieceGraph(Task, FrameRegion());
  Assignment State(Graph);
  for (auto [Id, Where] : llvm::enumerate(Start))
    State.setValue(Id, {Where, false});
  swapAwayCopies(State, 1);
  EXPECT_EQ(llvm::toString(State.verify()), "");
  Colors End;
  for (ValueId Id = 0; Id < Start.size(); ++Id)
    End.push_back(State.placeOf(Graph.FirstPiece[Id + 1] - 1).Where);
  return End;
}

TEST(RegisterSwap, ReachesValuesThatTheCopyDoesNotMeet) {
  SmallProblem Code = staircase();
  EXPECT_EQ(swapFrom(Code, {1, 0, 1}), (Colors{0, 1, 0}));
}

TEST(RegisterSwap, LeavesACopyIfAnOperandCannotMove) {
  SmallProblem Code = staircase();
  Code.Variables[0].Operands.back().Allowed = 0b10;
  EXPECT_EQ(swapFrom(Code, {1, 0, 1}), (Colors{1, 0, 1}));
}

TEST(RegisterSwap, KeepsAnyAssignmentLegalAndNoDearer) {
  unsigned Gained = 0;
  for (uint64_t Seed = 0; Seed < 200; ++Seed) {
    Problem Task = randomProblem(Seed);
    PieceGraph Graph = buildPieceGraph(Task, FrameRegion());
    Assignment State(Graph);
    Placer Work(State);
    ASSERT_EQ(spillEverything(Work), NoId);
    Cost Before = State.total();
    swapAwayCopies(State, 1);
    ASSERT_EQ(llvm::toString(State.verify()), "") << Seed;
    ASSERT_LE(State.total(), Before) << Seed;
    Gained += State.total() < Before;
  }
  EXPECT_GT(Gained, 10U);
}
