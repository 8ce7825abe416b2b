#include "Prediction/Correction.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

namespace {

/// The three steps of correctColors(). A color "in use" is a register that
/// costs no further save. A "new color" is whatever the splitter finds: another
/// register, a split or a spill.
class MachineColoring {
public:
  MachineColoring(Placer &Work, CandidateFinder &Finder,
                  const Prediction &Predicted)
      : State(Work.State), Finder(Finder), Predicted(Predicted),
        IsCured(Predicted.Colors.size()) {}

  bool isInvalid(const InvalidEdge &Edge) const { return !IsCured[Edge.First]; }

  bool reuseColor(ValueId Id, const InvalidEdge &Edge) {
    return Id == Edge.First ? recolor(Id) : recolorWinner(Edge);
  }

  /// Splitting waits until every whole range has its register.
  void giveNewColor(ValueId Id) { IsCured[Id] = true; }

private:
  ColorMask colorsInUse(ValueId Id) const {
    return State.freeColorsOfValue(Id) & ~State.unsavedColors(Id);
  }

  bool recolor(ValueId Id) {
    ColorMask Colors = colorsInUse(Id);
    if (!Colors)
      return false;
    State.setValue(Id, {Finder.bestColor(Id, Colors), false});
    return IsCured[Id] = true;
  }

  /// Moves the second end away, if that gives the first its color back.
  bool recolorWinner(const InvalidEdge &Edge) {
    ColorMask Colors = colorsInUse(Edge.Second);
    Color Lost = Predicted.Colors[Edge.First];
    if (!Colors || Lost == InMemory ||
        !State.placeOf(State.Graph.FirstPiece[Edge.Second]).isPlaced())
      return false;
    auto Checkpoint = State.checkpoint();
    State.setValue(Edge.Second, {Finder.bestColor(Edge.Second, Colors), false});
    if (State.freeColorsOfValue(Edge.First) & bitAt(Lost)) {
      State.setValue(Edge.First, {Lost, false});
      IsCured[Edge.First] = true;
    } else {
      State.rollBack(Checkpoint);
    }
    State.commit();
    return IsCured[Edge.First];
  }

  Assignment &State;
  CandidateFinder &Finder;
  const Prediction &Predicted;
  std::vector<bool> IsCured;
};

/// The values without a place, those with most to lose first.
std::vector<ValueId> unplacedValues(const Assignment &State) {
  const PieceGraph &Graph = State.Graph;
  std::vector<ValueId> Ids;
  for (ValueId Id = 0; Id < Graph.Summaries.size(); ++Id)
    if (!State.placeOf(Graph.FirstPiece[Id]).isPlaced())
      Ids.push_back(Id);
  llvm::stable_sort(Ids, [&](ValueId A, ValueId B) {
    return Graph.Summaries[A].SpillPrice > Graph.Summaries[B].SpillPrice;
  });
  return Ids;
}

} // namespace

CorrectionOutcome dlhybrid::correctPrediction(Placer &Work,
                                              CandidateFinder &Finder,
                                              const Prediction &Predicted) {
  Assignment &State = Work.State;
  CorrectionOutcome Outcome;
  MachineColoring Colors(Work, Finder, Predicted);
  Outcome.Counts = correctColors(Colors, Predicted.InvalidEdges);

  uint64_t Budget = State.work() + 32 * State.Graph.Pieces.size() + 100000;
  llvm::SmallVector<PieceId, 8> Moved;
  for (ValueId Id : unplacedValues(State)) {
    Moved.clear();
    Outcome.Impossible = Work.place(wholeValue(State.Graph, Id), Moved);
    if (Outcome.Impossible != NoId)
      break;
    // What was forced into memory is legal, but seldom well placed.
    if (!Moved.empty() && State.work() < Budget)
      Work.tryReplacing(Moved);
    State.commit();
  }
  return Outcome;
}

PieceId dlhybrid::spillEverything(Placer &Work) {
  Assignment &State = Work.State;
  llvm::SmallVector<PieceId, 8> Moved;
  for (auto [Id, Part] : llvm::enumerate(State.Graph.Pieces))
    if (Part.FoldConflict == NoId && !Part.needsRegister())
      State.set(Id, Place::memory());
  for (PieceId Id = 0; Id < State.Graph.Pieces.size(); ++Id) {
    if (State.placeOf(Id).isPlaced())
      continue;
    if (Work.place(Id, Moved) != NoId)
      return Id;
    State.commit();
  }
  return NoId;
}
