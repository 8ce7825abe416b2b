#include "TextProblem.h"

#include "Pieces/PieceGraphBuilder.h"
#include "Placement/Assignment.h"

#include <gtest/gtest.h>

using namespace dlhybrid;
using namespace dlhybrid::test;
using llvm::toString;

namespace {

/// One value's pieces: a write, a read, a gap and a read.
struct Verify : testing::Test {
  Problem Task = problemFrom(R"(problem
    bank lanes=r0,r1
    class
    block entry=0 exit=5
    value live=1w-4r
      write at=1
      read at=2
      read at=4)");
  PieceGraph Graph = buildPieceGraph(Task, FrameRegion());
};

} // namespace

TEST_F(Verify, SeesABrokenPieceGraph) {
  EXPECT_EQ(toString(Graph.verify()), "");
  --Graph.Spans[Graph.Pieces[1].FirstSpan].Begin;
  EXPECT_EQ(toString(Graph.verify()),
            "piece 1: a link enters it where no span begins");
  ++Graph.Spans[Graph.Pieces[1].FirstSpan].Begin;
  Graph.Pieces[3].MemoryPrice = 0;
  EXPECT_EQ(toString(Graph.verify()),
            "value 0: a piece allows what its operand does not");
}

TEST_F(Verify, SeesABrokenAssignment) {
  Assignment State(Graph);
  EXPECT_EQ(toString(State.verify()), "piece 0: it has no place");
  State.setValue(0, {0, false});
  EXPECT_EQ(toString(State.verify()), "");
  State.set(2, {1, false});
  EXPECT_EQ(toString(State.verify()),
            "piece 2: it enters a register inside an instruction");
  State.set(2, Place::memory());
  EXPECT_EQ(toString(State.verify()), "");
  Graph.Links.back().Reload *= 2;
  EXPECT_EQ(toString(State.verify()), "the costs have drifted");
}

TEST_F(Verify, AnAssignmentPrintsEachPieceAndItsPlace) {
  Assignment State(Graph);
  State.set(0, {1, false});
  State.set(2, Place::memory());
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  State.print(Out);
  EXPECT_EQ(Text,
            "p0 of v0 live=1w-1w allowed=0-1 needs-register ->p1@2r in 1\n"
            "p1 of v0 live=2r-2r allowed=0-1 needs-register ->p2@2w unplaced\n"
            "p2 of v0 live=2w-3w allowed=0-1 ->p3@4r in memory\n"
            "p3 of v0 live=4r-4r allowed=0-1 needs-register unplaced\n"
            "total 0\n");
}
