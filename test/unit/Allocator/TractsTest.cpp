#include "TextProblem.h"

#include "Pieces/PieceGraphBuilder.h"

#include "dlhybrid/Allocator/Allocator.h"

#include "llvm/Support/FormatVariadic.h"

#include <gtest/gtest.h>

using namespace dlhybrid;
using namespace dlhybrid::test;

/// A value passes Count conditions. Under the one with the number Calling is a
/// call that destroys every register.
static Problem conditions(unsigned Count, float Odds, unsigned Calling = NoId) {
  std::string Text = "problem version=1\n"
                     "bank lanes=r0,r1\n"
                     "class c0 clobbered=0-1\n";
  llvm::raw_string_ostream Out(Text);
  for (unsigned Index = 0; Index < Count; ++Index) {
    unsigned Id = 2 * Index, At = 6 * Index;
    Out << llvm::formatv("block b{0} entry={1} exit={2} next=b{3},b{4}\n", Id,
                         At, At + 2, Id + 1, Id + 2)
        << llvm::formatv(
               "block b{0} entry={1} exit={2} next=b{3} frequency={4}\n",
               Id + 1, At + 3, At + 5, Id + 2, Odds);
  }
  unsigned Last = 6 * Count;
  Out << llvm::formatv("block b{0} entry={1} exit={2}\n", 2 * Count, Last,
                       Last + 2);
  if (Calling != NoId)
    Out << llvm::formatv("clobber at={0}w\n", 6 * Calling + 4);
  Out << llvm::formatv("value v0 live=1w-{0}r\n  write at=1\n  read at={0}\n",
                       Last + 1);
  return problemFrom(Text);
}

TEST(Tracts, ThinOutTheCutsFarFromOperands) {
  Problem Short = conditions(4, 0.5F), Long = conditions(64, 0.5F);
  EXPECT_LT(buildPieceGraph(Long, {}).Pieces.size(),
            4 * buildPieceGraph(Short, {}).Pieces.size());
}

TEST(Tracts, LeaveTheCutsAroundAColdCall) {
  constexpr unsigned Count = 32;
  for (unsigned Calling = 0; Calling < Count; ++Calling) {
    Problem Task = conditions(Count, 0.01F, Calling);
    const Block &Cold = Task.Blocks[2 * Calling + 1];
    Plan Result = allocate(Task, {}).Result;
    ASSERT_EQ(Result.Moves.size(), 2U) << Calling;
    for (const Move &Each : Result.Moves)
      EXPECT_TRUE(Cold.Entry < Each.Before && Each.Before <= Cold.Exit)
          << Calling;
  }
}

TEST(Tracts, EndWhereTheFrameDoes) {
  Problem Task = conditions(32, 0.5F);
  FrameRegion Frame;
  for (BlockId Id = 0; Id < Task.Blocks.size(); ++Id)
    Frame.Blocks.push_back(21 < Id && Id < 41);
  PieceGraph Graph = buildPieceGraph(Task, Frame);
  EXPECT_TRUE(llvm::any_of(Graph.Pieces, [&](const Piece &Part) {
    return llvm::all_of(Graph.spansOf(Part), [&](Span Points) {
      return Frame.holds(Task, positionOf(Points.Begin)) &&
             Frame.holds(Task, positionOf(Points.End - 1));
    });
  }));
}
