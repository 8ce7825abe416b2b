#include "Driver/Attempt.h"
#include "Placement/PlanWriter.h"
#include "Prediction/Correction.h"
#include "Search/Search.h"

#include "dlhybrid/Allocator/PhaseTimer.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

Attempt::Attempt(const PieceGraph &Graph, const AllocatorOptions &Options)
    : Options(Options), Graph(Graph), State(Graph), Work(State) {
  Impossible = Options.Simplest ? spillEverything(Work) : predictAndCorrect();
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
  CorrectionOutcome Outcome =
      runPhase("Correct colors", Options.TimePhases,
               [&] { return correctPrediction(Work, Finder, Predicted); });
  Statistics.InvalidEdges = Predicted.InvalidEdges.size();
  Statistics.PredictedMemory = llvm::count(Predicted.Colors, InMemory);
  Statistics.Corrections = Outcome.Counts;
  return Outcome.Impossible;
}

void Attempt::search() {
  if (isLegal() && Options.Effort && !Options.Simplest)
    runPhase("Search", Options.TimePhases,
             [&] { improve(Work, Options, Statistics); });
}

Allocation Attempt::finish() const {
  Plan Result;
  PieceId Stuck = Impossible;
  if (isLegal())
    Stuck = runPhase("Write the plan", Options.TimePhases,
                     [&] { return writePlan(State, Result); });
  if (Stuck == NoId)
    return {std::move(Result), Statistics};
  auto Found = llvm::find(Graph.PieceOfOperand, Stuck);
  OperandId Culprit =
      Found != Graph.PieceOfOperand.end()
          ? Found - Graph.PieceOfOperand.begin()
          : Graph.Input.Values[Graph.Pieces[Stuck].Value].FirstOperand;
  return {{}, Statistics, Culprit};
}
