#include "dlhybrid/Allocator/Allocator.h"
#include "Driver/Attempt.h"
#include "Driver/FrameChoice.h"
#include "Pieces/PieceGraphBuilder.h"
#include "Problem/Invariants.h"

#include "dlhybrid/Allocator/Evaluate.h"
#include "dlhybrid/Allocator/PhaseTimer.h"
#include "dlhybrid/Allocator/ProblemFile.h"

#include "llvm/Support/FormatVariadic.h"

using namespace dlhybrid;

static PieceGraph cut(const Problem &Input, const AllocatorOptions &Options,
                      const FrameRegion &Frame,
                      Confinement Confined = Confinement::OneRegister) {
  PieceGraph Graph =
      runPhase("Cut values into pieces", Options.TimePhases,
               [&] { return buildPieceGraph(Input, Frame, Confined); });
  if (Options.Trace)
    *Options.Trace << llvm::formatv("  cut {0} values into {1} pieces, with a "
                                    "frame for {2:P0} of the calls\n",
                                    Input.Values.size(), Graph.Pieces.size(),
                                    Frame.Frequency);
  return Graph;
}

static Allocation allocateWithWholeFrame(const Problem &Input,
                                         const AllocatorOptions &Options,
                                         Confinement Confined) {
  PieceGraph Pieces = cut(Input, Options, FrameRegion(), Confined);
  Attempt Plain(Pieces, Options);
  Plain.search();
  return Plain.finish();
}

static Allocation allocateWithBestFrame(const Problem &Input,
                                        const AllocatorOptions &Options) {
  FrameChoice Choice(Input, Options);
  if (!Choice.Region)
    return allocateWithWholeFrame(Input, Options, Confinement::OneRegister);

  // Only the plan is kept, so that two graphs never take up memory at once.
  std::optional<Allocation> Wrapped;
  Cost WrappedTotal = 0;
  {
    PieceGraph Pieces = cut(Input, Options, *Choice.Region);
    Attempt Confined(Pieces, Options);
    Confined.search();
    if (Confined.isLegal() && Confined.keepsToFrame()) {
      if (!Choice.wholeFrameMayWin(Confined.state()))
        return Confined.finish();
      WrappedTotal = Confined.total();
      Wrapped = Confined.finish();
    }
  }

  PieceGraph Pieces = cut(Input, Options, FrameRegion());
  Attempt Plain(Pieces, Options);
  if (!Wrapped || searchMayBeat(Plain.total(), WrappedTotal))
    Plain.search();
  if (Wrapped && (!Plain.isLegal() || WrappedTotal <= Plain.total()))
    return std::move(*Wrapped);
  return Plain.finish();
}

/// Whether the plan fills the function's side paths with moves. Each pays if
/// its path is as rare as it is taken to be, but together they bloat the
/// function.
static bool isBloated(const Problem &Input, const Plan &Result) {
  // Only a hint or a profile makes a path rarer than this.
  constexpr float RarestGuess = 1.0F / 1024;
  constexpr float SidePath = 0.5F, MostGrowth = 0.3F, MovesForFree = 40;
  float Most = std::max(MovesForFree, MostGrowth * Input.instructionCount());
  if (Input.OptimizeForSize || Result.Moves.size() <= Most)
    return false;
  auto IsOnSidePath = [&](const Move &Step) {
    float Runs = llvm::partition_point(Input.Blocks, [&](const Block &Each) {
                   return Each.Exit < Step.Before;
                 })->Frequency;
    return Runs > RarestGuess && Runs < SidePath &&
           Input.Values[Step.Value].Rematerialize == Remat::Never;
  };
  return llvm::count_if(Result.Moves, IsOnSidePath) > Most;
}

/// Allocates again, with dearer bytes.
static void slim(const Problem &Input, const AllocatorOptions &Options,
                 Allocation &Outcome) {
  constexpr float DearerBytes = 8;
  Problem Frugal = Input;
  Frugal.SizeFactor = DearerBytes;
  if (Options.Trace)
    *Options.Trace
        << "  too many moves on side paths; again, with dearer bytes\n";
  Allocation Slim = allocateWithBestFrame(Frugal, Options);
  // Under high pressure the moves remain, and only time would be lost.
  if (Slim.Impossible != NoId ||
      4 * Slim.Result.Moves.size() > 3 * Outcome.Result.Moves.size())
    return;
  if (Options.Trace)
    *Options.Trace << "  kept that plan\n";
  Outcome = std::move(Slim);
  Outcome.Result.Total = evaluate(Input, Outcome.Result);
}

Allocation dlhybrid::allocate(const Problem &Input,
                              const AllocatorOptions &Given) {
  assert(holds(validateProblem(Input)));
  AllocatorOptions Options = Given;
  Options.Effort = std::min(Options.Effort, MaxEffort);
  std::unique_ptr<Scorer> Heuristic;
  if (!Options.Predictor) {
    Heuristic = createHeuristicScorer();
    Options.Predictor = Heuristic.get();
  }
  Allocation Outcome = allocateWithBestFrame(Input, Options);
  if (Outcome.Impossible != NoId && SpillBans(Input).confinesAny())
    Outcome = allocateWithWholeFrame(Input, Options, Confinement::AnyRegister);
  else if (Outcome.Impossible == NoId && !Options.Simplest &&
           isBloated(Input, Outcome.Result))
    slim(Input, Options, Outcome);
  assert((Outcome.Impossible != NoId ||
          Outcome.Result.Total == evaluate(Input, Outcome.Result)) &&
         "the plan does not cost what it says");
  return Outcome;
}
