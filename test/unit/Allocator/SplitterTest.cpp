// Where the splitter claims to be exact, trying everything must do no better.
#include "Dice.h"
#include "RandomProblem.h"

#include "Pieces/PieceGraphBuilder.h"
#include "Prediction/Correction.h"

#include <gtest/gtest.h>

using namespace dlhybrid;
using namespace dlhybrid::test;

namespace {

/// Tries every legal place for each piece of an unplaced window.
class BruteForce {
public:
  BruteForce(Assignment &State, const Window &Pieces)
      : State(State), Graph(State.Graph), Pieces(Pieces) {}

  Cost leastTotal(size_t Next = 0) {
    if (Next == Pieces.size())
      return State.total();
    PieceId Id = Pieces[Next];
    const Piece &Part = Graph.Pieces[Id];
    Cost Least = INT64_MAX;
    auto Try = [&](Place At) {
      State.set(Id, At);
      if (entersNoRegisterInsideInstruction(Part))
        Least = std::min(Least, leastTotal(Next + 1));
      State.set(Id, Place());
    };
    if (State.canBeInMemory(Part))
      Try(Place::memory());
    for (Color Which : BitsOf(State.freeColors(Part))) {
      Try({Which, false});
      if (!Part.Writes)
        Try({Which, true});
    }
    return Least;
  }

private:
  bool entersNoRegisterInsideInstruction(const Piece &Part) const {
    return llvm::none_of(Graph.linksOf(Part), [&](LinkId Index) {
      const Link &Joint = Graph.Links[Index];
      Place From = State.placeOf(Joint.From), To = State.placeOf(Joint.To);
      return Joint.isInsideInstruction() && From.isPlaced() &&
             To.isRegister() && From.Where != To.Where;
    });
  }

  Assignment &State;
  const PieceGraph &Graph;
  const Window &Pieces;
};

/// Three registers at most, one copy for each piece, and too few links for four
/// pieces to be all joined.
bool isExactCase(const Assignment &State, const Window &Pieces) {
  ColorMask Free = 0;
  size_t LinkEnds = 0;
  for (PieceId Id : Pieces) {
    const Piece &Part = State.Graph.Pieces[Id];
    Free |= State.freeColors(Part);
    LinkEnds += State.Graph.linksOf(Part).size();
    if (Part.Affinity != NoId &&
        State.Graph.Affinities[Part.Affinity].Next != NoId)
      return false;
  }
  return llvm::popcount(Free) <= 3 && LinkEnds / 2 <= Pieces.size() + 1;
}

} // namespace

TEST(Splitter, FindsTheCheapestPlacesOfASmallValue) {
  unsigned Compared = 0, Split = 0;
  for (uint64_t Seed = 0; Seed < 150; ++Seed) {
    Problem Task = randomProblem(Seed);
    // The splitter weighs the frame apart, and not exactly.
    for (Bank &Each : Task.Banks)
      Each.CalleeSaved = 0;
    PieceGraph Graph = buildPieceGraph(Task, FrameRegion());
    Assignment State(Graph);
    Placer Work(State);
    ASSERT_EQ(spillEverything(Work), NoId);
    for (ValueId Id = 0; Id < Task.Values.size(); ++Id) {
      Window Pieces = wholeValue(Graph, Id);
      State.rip(Pieces);
      Cost Without = State.total();
      std::optional<Cost> Least;
      if (Pieces.size() <= 7 && isExactCase(State, Pieces))
        Least = BruteForce(State, Pieces).leastTotal() - Without;
      ASSERT_TRUE(Work.Split.place(Pieces));
      if (!Least)
        continue;
      // The splitter adds in floats.
      EXPECT_NEAR(State.total() - Without, *Least, 1e-6 * *Least)
          << "seed " << Seed << ", value " << Id;
      ++Compared;
      Split += llvm::any_of(Pieces, [&](PieceId Each) {
        return State.placeOf(Each).Where != State.placeOf(Pieces[0]).Where;
      });
    }
  }
  EXPECT_GT(Compared, 1000U);
  EXPECT_GT(Split, 100U);
}

TEST(PBQPSolver, IsExactOnSeriesParallelGraphs) {
  struct Edge {
    uint32_t Later, Earlier;
    PriceTable Prices;
  };
  for (uint64_t Seed = 0; Seed < 200; ++Seed) {
    Dice Rng(Seed);
    auto RandomRow = [&] {
      PriceRow Prices;
      for (unsigned Lane = 0; Lane < 4; ++Lane) {
        Prices.Low[Lane] = Rng.below(20);
        Prices.High[Lane] = Rng.below(20);
      }
      return Prices;
    };
    // Each node hangs on both ends of an edge, or on one. They are numbered at
    // random, so that the solver must find the order.
    unsigned Count = Rng.between(2, 7);
    std::vector<uint32_t> Names = {0, 1, 2, 3, 4, 5, 6};
    for (unsigned Index = 1; Index < Count; ++Index)
      std::swap(Names[Index], Names[Rng.below(Index + 1)]);
    std::vector<Edge> Edges;
    auto Join = [&](uint32_t A, uint32_t B) {
      Edges.push_back({std::max(A, B), std::min(A, B), {}});
      std::generate_n(Edges.back().Prices.Rows, OptionCount, RandomRow);
    };
    Join(Names[0], Names[1]);
    for (unsigned Index = 2; Index < Count; ++Index) {
      Edge Base = Edges[Rng.below(Edges.size())];
      Join(Names[Index], Base.Later);
      if (!Rng.oneIn(4))
        Join(Names[Index], Base.Earlier);
    }

    PBQPSolver Solver;
    Solver.clear(Count, Edges.size());
    std::vector<PriceRow> Own;
    std::vector<unsigned> Options;
    for (unsigned Index = 0; Index < Count; ++Index) {
      Price Has = Options.emplace_back(Rng.pick({1, 2, 2, 3, 3, 7}));
      PriceRow Numbers{{0, 1, 2, 3}, {4, 5, 6, 7}}, Prices = RandomRow();
      PriceRow Lacking = PriceRow{} + Forbidden;
      Solver.addNode(Own.emplace_back(
          PriceRow{Numbers.Low < Has ? Prices.Low : Lacking.Low,
                   Numbers.High < Has ? Prices.High : Lacking.High}));
    }
    for (const Edge &Each : Edges) {
      Solver.nextTable() = Each.Prices;
      Solver.addEdge(Each.Later, Each.Earlier);
    }
    Solver.solve();

    std::vector<unsigned> Choices(Count);
    auto PriceOfChoices = [&] {
      Price Sum = 0;
      for (unsigned Index = 0; Index < Count; ++Index)
        Sum += Own[Index][Choices[Index]];
      for (const Edge &Each : Edges)
        Sum += Each.Prices.Rows[Choices[Each.Later]][Choices[Each.Earlier]];
      return Sum;
    };
    Price Least = Forbidden;
    for (unsigned Digit = 0; Digit < Count;) {
      Least = std::min(Least, PriceOfChoices());
      for (Digit = 0; Digit < Count && ++Choices[Digit] == Options[Digit];
           ++Digit)
        Choices[Digit] = 0;
    }
    for (unsigned Index = 0; Index < Count; ++Index)
      Choices[Index] = Solver.choiceOf(Index);
    EXPECT_EQ(PriceOfChoices(), Least) << Seed;
  }
}
