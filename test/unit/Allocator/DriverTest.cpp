#include "TextProblem.h"

#include "Driver/Attempt.h"
#include "Driver/FrameChoice.h"
#include "Pieces/PieceGraphBuilder.h"

#include "dlhybrid/Allocator/Allocator.h"

#include "llvm/Support/FormatVariadic.h"

#include <gtest/gtest.h>

using namespace dlhybrid;
using namespace dlhybrid::test;

TEST(Driver, SearchesWhatIsWithinAThirdOfItsRivalWhateverTheSign) {
  EXPECT_TRUE(searchMayBeat(90, 100));
  EXPECT_TRUE(searchMayBeat(90, 61));
  EXPECT_FALSE(searchMayBeat(90, 60));
  EXPECT_TRUE(searchMayBeat(-100, -90));
  EXPECT_TRUE(searchMayBeat(-90, -119));
  EXPECT_FALSE(searchMayBeat(-90, -120));
}

/// A value is read often in the first block, and lives across a call in the
/// second. In the first, the code itself may use the only caller-saved
/// register.
static Problem callWithOdds(float Odds, bool IsCrowded = false) {
  std::string Text = llvm::formatv(R"(
problem version=1 shrink-wrap free-frame
bank lanes=r0,r1,r2 callee-saved=2
  frame
  frame code=2,1,1,4
{1}
class c0 clobbered=0-1
block b0 entry=0 exit=90 next=b1,b2
block b1 entry=91 exit=94 dominator=b0 frequency={0} needs-frame
block b2 entry=95 exit=96 dominator=b0 frequency={2}
clobber at=92w
value v0 live=1w-93r
  write at=1
)",
                                   Odds,
                                   IsCrowded ? R"(  fixed lane=0 live=10w-10w
  fixed lane=1 live=20w-20w
  fixed lane=0 live=30w-30w
  fixed lane=1 live=40w-40w
  fixed lane=0 live=50w-50w
  fixed lane=1 live=60w-60w
  fixed lane=0 live=70w-70w
  fixed lane=1 live=80w-80w)"
                                             : "",
                                   1 - Odds);
  for (Position At = 2; At < 90; ++At)
    Text += llvm::formatv("  read at={0}\n", At);
  return problemFrom(Text + "  read at=93\n");
}

static bool triesWholeFrameToo(const Problem &Task, unsigned Effort) {
  auto Heuristic = createHeuristicScorer();
  AllocatorOptions Options{Effort, Heuristic.get()};
  FrameChoice Choice(Task, Options);
  PieceGraph Graph =
      buildPieceGraph(Task, Choice.Region.value_or(FrameRegion()));
  Attempt Wrapped(Graph, Options);
  Wrapped.search();
  return Choice.wholeFrameMayWin(Wrapped.state());
}

TEST(FrameChoice, SkipsARegionThatIsAlmostAlwaysEntered) {
  EXPECT_TRUE(FrameChoice(callWithOdds(0.5F), {}).Region);
  EXPECT_FALSE(FrameChoice(callWithOdds(0.98F), {}).Region);
  EXPECT_TRUE(FrameChoice(callWithOdds(0.98F), {/*Effort=*/2}).Region);
}

TEST(FrameChoice, TriesTheWholeFrameIfTheRegionCostsMoreThanItSaves) {
  EXPECT_FALSE(triesWholeFrameToo(callWithOdds(0.5F), 1));
  EXPECT_TRUE(triesWholeFrameToo(callWithOdds(0.5F, /*IsCrowded=*/true), 1));
  EXPECT_TRUE(triesWholeFrameToo(callWithOdds(0.5F), 2));
}
