#include "Driver/Attempt.h"
#include "Prediction/Correction.h"
#include "Problem/Invariants.h"
#include "Search/FullBlocks.h"
#include "Search/RegisterSwap.h"
#include "Search/Search.h"

#include "dlhybrid/Allocator/PhaseTimer.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

Attempt::Attempt(const PieceGraph &Graph, const AllocatorOptions &Options)
    : Options(Options), Graph(Graph), State(Graph), Work(State),
      Trace(State, Options.Trace) {
  Impossible = Options.Simplest ? spillEverything(Work) : predictAndCorrect();
  if (isLegal()) {
    Moves = schedule();
    Impossible = Moves.Stuck;
  }
  Statistics.CostAfterCorrection = total();
}

PieceId Attempt::predictAndCorrect() {
  CandidateFinder Finder(Work);
  Prediction Predicted = runPhase("Predict colors", Options.TimePhases, [&] {
    return Options.AbstractColors
               ? adoptColors(Work, *Options.AbstractColors)
               : predictColors(Work, Finder, *Options.Predictor,
                               Options.Effort);
  });
  Trace.note("predicted");
  CorrectionOutcome Outcome =
      runPhase("Correct colors", Options.TimePhases,
               [&] { return correctPrediction(Work, Finder, Predicted); });
  Trace.note("corrected");
  Statistics.InvalidEdges = Predicted.InvalidEdges.size();
  Statistics.PredictedMemory = llvm::count(Predicted.Colors, InMemory);
  Statistics.Corrections = Outcome.Counts;
  return Outcome.Impossible;
}

Schedule Attempt::schedule() const {
  assert(holds(State.verify()));
  return runPhase("Write the plan", Options.TimePhases,
                  [&] { return scheduleMoves(State); });
}

void Attempt::search() {
  if (!isLegal() || !Options.Effort || Options.Simplest)
    return;
  std::vector<Place> Start = State.places();
  runPhase("Search", Options.TimePhases,
           [&] { improve(Work, Options, Statistics, Trace); });
  if (Options.SwapsRegisters) {
    runPhase("Swap registers", Options.TimePhases, [&] {
      Cost Least = leastGain(Graph.Input, Options);
      mendFullBlocks(Work, Least);
      swapAwayCopies(State, Least);
    });
    Trace.note("swapped registers");
  }
  if (State.places() == Start)
    return;
  // The search does not see the cycles of copies that it makes.
  Schedule Searched = schedule();
  if (Searched.Stuck == NoId && Searched.Total <= Moves.Total) {
    Moves = std::move(Searched);
    return;
  }
  Work.restore(Start);
  Trace.note("undid the search, for its cycles of copies");
}

Allocation Attempt::finish() {
  if (isLegal())
    return {runPhase("Write the plan", Options.TimePhases,
                     [&] { return writePlan(State, std::move(Moves)); }),
            Statistics};
  auto Found = llvm::find(Graph.PieceOfOperand, Impossible);
  OperandId Culprit =
      Found != Graph.PieceOfOperand.end()
          ? Found - Graph.PieceOfOperand.begin()
          : Graph.Input.Values[Graph.Pieces[Impossible].Value].FirstOperand;
  return {{}, Statistics, Culprit};
}
