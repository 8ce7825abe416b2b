// The quick ways to keep an assignment must agree with the plain ones.
#include "Dice.h"
#include "RandomProblem.h"

#include "Pieces/PieceGraphBuilder.h"
#include "Placement/LinkPrices.h"
#include "Prediction/Correction.h"

#include <gtest/gtest.h>

using namespace dlhybrid;
using namespace dlhybrid::test;

TEST(Occupancy, AgreesWithATableOfHolders) {
  constexpr Point Points = 200;
  for (unsigned Lanes : {1, 15, 17, 64}) {
    Dice Rng(Lanes);
    Occupancy Quick(Lanes, Points);
    std::vector<std::vector<PieceId>> Table(Lanes,
                                            std::vector<PieceId>(Points, NoId));
    std::vector<Span> Taken;
    for (unsigned Step = 0; Step < 1000; ++Step) {
      unsigned Lane = Rng.below(Lanes);
      Point Begin = Rng.below(Points);
      Span Asked{Begin,
                 std::min<Point>(Points, Begin + Rng.pick({1, 2, 7, 32, 90}))};
      auto Within = [&](unsigned Which, Span Part) {
        return llvm::MutableArrayRef(Table[Which])
            .slice(Part.Begin, Part.End - Part.Begin);
      };
      LaneMask Busy = 0;
      for (unsigned Each = 0; Each < Lanes; ++Each)
        if (*llvm::min_element(Within(Each, Asked)) != NoId)
          Busy |= bitAt(Each);
      ASSERT_EQ(Quick.busyLanes(Asked), Busy);

      std::vector<PieceId> Expected = Within(Lane, Asked).vec(), Found;
      llvm::erase(Expected, NoId);
      Expected.erase(llvm::unique(Expected), Expected.end());
      Quick.forEachHolder(Lane, Asked, [&](PieceId Id) {
        Found.push_back(Id);
        return true;
      });
      ASSERT_EQ(Found, Expected);

      if (Found.empty()) {
        Quick.take(Lane, Asked, Taken.size());
        llvm::fill(Within(Lane, Asked), Taken.size());
        Taken.push_back(Asked);
      } else if (Rng.oneIn(2)) {
        Quick.leave(Lane, Taken[Found.front()]);
        llvm::fill(Within(Lane, Taken[Found.front()]), NoId);
      }
    }
  }
}

TEST(LinkPrices, AreTheCostsOfTheLink) {
  PriceRow Near = byOption(InMemory, {0, 2, 5});
  PriceRow Far = byOption(InMemory, {5, 1, 0});
  auto PlaceOf = [](const PriceRow &Colors, unsigned Option) {
    return Place{static_cast<Color>(Colors[Option]),
                 UnstoredOptions[Option] == 0};
  };
  for (bool ThroughMemory : {false, true})
    for (bool FlowsIn : {false, true}) {
      Link Joint{0, 1, readPoint(1), 1, 10, 100, ThroughMemory};
      LinkPrices Prices(Joint, FlowsIn);
      PriceTable Table;
      Prices.tabulate(Far, Near, Table);
      for (unsigned Row = 0; Row < OptionCount; ++Row)
        for (unsigned Column = 0; Column < OptionCount; ++Column) {
          Place There = PlaceOf(Far, Row), Here = PlaceOf(Near, Column);
          Price Expected = FlowsIn ? costOfLink(Joint, There, Here)
                                   : costOfLink(Joint, Here, There);
          EXPECT_EQ(Table.Rows[Row][Column], Expected);
          EXPECT_EQ(Prices.given(There, Near)[Column], Expected);
        }
    }
}

TEST(Assignment, RollsBackToEachOfNestedCheckpoints) {
  unsigned Changed = 0;
  for (uint64_t Seed = 0; Seed < 40; ++Seed) {
    Dice Rng(Seed);
    Problem Task = randomProblem(Seed);
    PieceGraph Graph = buildPieceGraph(Task, FrameRegion());
    Assignment State(Graph);
    Placer Work(State);
    ASSERT_EQ(spillEverything(Work), NoId);
    std::vector<std::tuple<Assignment::Checkpoint, std::vector<Place>, Cost>>
        Marks;
    for (unsigned Depth = 0; Depth < 4 && !Graph.Pieces.empty(); ++Depth) {
      Marks.emplace_back(State.checkpoint(), State.places(), State.total());
      PieceId Seeds[] = {static_cast<PieceId>(Rng.below(Graph.Pieces.size())),
                         static_cast<PieceId>(Rng.below(Graph.Pieces.size()))};
      ASSERT_TRUE(Work.replace(Seeds, Placer::NoLimit));
      ASSERT_EQ(llvm::toString(State.verify()), "") << Seed;
    }
    for (auto &[Mark, Places, Total] : llvm::reverse(Marks)) {
      Changed += State.places() != Places;
      State.rollBack(Mark);
      EXPECT_TRUE(State.places() == Places) << Seed;
      EXPECT_EQ(State.total(), Total) << Seed;
      EXPECT_EQ(llvm::toString(State.verify()), "") << Seed;
    }
  }
  EXPECT_GT(Changed, 100U);
}
