#include "Prediction/Prediction.h"
#include "Prediction/Features.h"
#include "Prediction/NodeOrder.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

namespace {

Prediction startPrediction(const PieceGraph &Graph) {
  Prediction Result;
  Result.Colors.assign(Graph.Summaries.size(), InMemory);
  Result.Order = orderNodes(Graph);
  return Result;
}

/// Gives a node a color, and unplaces the neighbors that hold it.
void takeColor(Placer &Work, ValueId Id, Color Which, Prediction &Result) {
  Assignment &State = Work.State;
  Result.Colors[Id] = Which;
  if (!(State.freeColorsOfValue(Id) & bitAt(Which))) {
    llvm::SmallVector<PieceId, 16> Holders;
    Work.Query.collect(Id, State.Graph.spansOf(State.Graph.Summaries[Id]),
                       Which, Holders);
    for (PieceId Each : Holders) {
      if (!State.placeOf(Each).isPlaced())
        continue;
      ValueId Holder = State.Graph.Pieces[Each].Value;
      State.setValue(Holder, Place());
      Result.InvalidEdges.push_back({Holder, Id});
    }
  }
  State.setValue(Id, {Which, false});
}

/// Displacing long values over and over is quadratic.
uint64_t displacementBudget(const PieceGraph &Graph) {
  return 64 * static_cast<uint64_t>(Graph.Pieces.size()) + 100000;
}

} // namespace

Prediction dlhybrid::predictColors(Placer &Work, CandidateFinder &Finder,
                                   Scorer &Predictor, unsigned Effort) {
  Assignment &State = Work.State;
  Prediction Result = startPrediction(State.Graph);
  FeatureEncoder Encoder(State, Effort > 0);
  uint64_t Budget = displacementBudget(State.Graph);
  Predictor.reset();
  for (ValueId Id : Result.Order) {
    const Offer &Choices = Finder.offer(Id, State.work() < Budget);
    const Step &Input = Encoder.encode(Id, Choices);
    Scores Output{};
    Predictor.score(Input, Output);
    const Candidate &Best = Choices.Candidates[bestCandidate(Input, Output)];
    if (Best.Where != InMemory)
      takeColor(Work, Id, Best.Where, Result);
    else if (Best.SplitsNow)
      State.fill(wholeValue(State.Graph, Id), Choices.Split);
  }
  return Result;
}

// An abstract color becomes the first register that suits the first node to
// have it. Colors that find none become memory.
Prediction dlhybrid::adoptColors(Placer &Work, const Coloring &Abstract) {
  const PieceGraph &Graph = Work.State.Graph;
  Prediction Result = startPrediction(Graph);
  llvm::DenseMap<std::pair<unsigned, unsigned>, LaneMask> LanesOfColor;
  std::vector<LaneMask> Mapped(Graph.Input.Banks.size());
  uint64_t Budget = displacementBudget(Graph);
  for (ValueId Id : Result.Order) {
    if (Id >= Abstract.size())
      continue;
    const ClassColors &Colors = Graph.classColorsOf(Id);
    unsigned BankIndex = Colors.Class->Bank;
    ColorMask Allowed = Work.State.work() < Budget
                            ? Graph.Summaries[Id].Allowed
                            : Work.State.freeColorsOfValue(Id);
    LaneMask &Lanes = LanesOfColor[{BankIndex, Abstract[Id]}];
    if (ColorMask Fresh = Allowed & ~Colors.colorsTouching(Mapped[BankIndex]);
        !Lanes && Fresh) {
      Lanes = Colors.lanesOf(*BitsOf(Fresh));
      Mapped[BankIndex] |= Lanes;
    }
    if (ColorMask Fits = Allowed & Colors.colorsTouching(Lanes))
      takeColor(Work, Id, *BitsOf(Fits), Result);
  }
  return Result;
}
