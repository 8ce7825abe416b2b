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
  assert((Outcome.Impossible != NoId ||
          Outcome.Result.Total == evaluate(Input, Outcome.Result)) &&
         "the plan does not cost what it says");
  return Outcome;
}
