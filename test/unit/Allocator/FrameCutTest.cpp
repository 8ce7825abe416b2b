#include "dlhybrid/Allocator/FrameCut.h"

#include <gtest/gtest.h>

using namespace dlhybrid;

/// Blocks 1 and 3 are two detours that call: 0 -> (1) -> 2 -> (3) -> 4.
static FrameGraph twoDetours(float First, float Second) {
  return {{{}, {true}, {}, {true}, {false, true}},
          {{0, 1, First},
           {0, 2, 1 - First},
           {1, 2, First},
           {2, 3, Second},
           {2, 4, 1 - Second},
           {3, 4, Second}},
          {}};
}

TEST(FrameCut, GivesEachRareDetourItsOwnFrame) {
  FrameCut Cut = findFrameCut(twoDetours(0.125, 0.25)).value_or(FrameCut());
  EXPECT_EQ(Cut.IsFramed, (std::vector<bool>{false, true, false, true, false}));
  EXPECT_EQ(Cut.Frequency, 0.375);
  EXPECT_EQ(Cut.Prologues, 2U);
}

TEST(FrameCut, LeavesTheFrameAtTheEntryIfTheDetoursAddUp) {
  EXPECT_FALSE(findFrameCut(twoDetours(0.5, 0.625)));
}

TEST(FrameCut, CutsNoTie) {
  FrameGraph Graph = twoDetours(0.125, 0.25);
  Graph.Ties = {{3, 4}};
  EXPECT_FALSE(findFrameCut(Graph));
}

TEST(FrameCut, CountsTheBytesOfEachCopy) {
  FrameGraph Graph{{{}}, {}, {}};
  auto AddRareExit = [&] {
    Graph.Edges.push_back({0, static_cast<BlockId>(Graph.Nodes.size()), 0});
    Graph.Nodes.push_back({true});
  };
  AddRareExit();
  EXPECT_TRUE(findFrameCut(Graph));
  while (Graph.Nodes.size() < 100)
    AddRareExit();
  EXPECT_FALSE(findFrameCut(Graph));
}
