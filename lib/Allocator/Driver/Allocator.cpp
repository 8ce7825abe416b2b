#include "dlhybrid/Allocator/Allocator.h"
#include "Driver/Attempt.h"
#include "Pieces/PieceGraphBuilder.h"
#include "Problem/Invariants.h"

#include "dlhybrid/Allocator/Evaluate.h"
#include "dlhybrid/Allocator/PhaseTimer.h"
#include "dlhybrid/Allocator/ProblemFile.h"

using namespace dlhybrid;

static PieceGraph cut(const Problem &Input, const AllocatorOptions &Options,
                      const FrameRegion &Frame,
                      Confinement Confined = Confinement::OneRegister) {
  return runPhase("Cut values into pieces", Options.TimePhases,
                  [&] { return buildPieceGraph(Input, Frame, Confined); });
}

static Allocation allocateWithBestFrame(const Problem &Input,
                                        const AllocatorOptions &Options) {
  PieceGraph PlainPieces = cut(Input, Options, FrameRegion());
  Attempt Plain(PlainPieces, Options);
  if (!Plain.isLegal() || Options.Simplest)
    return Plain.finish();
  std::optional<FrameRegion> Region = findShrinkWrappedRegion(Input);
  if (!Region) {
    Plain.search();
    return Plain.finish();
  }

  PieceGraph WrappedPieces = cut(Input, Options, *Region);
  Attempt Wrapped(WrappedPieces, Options);
  Wrapped.search();
  bool CanWrap = Wrapped.isLegal() && Wrapped.keepsToFrame();
  if (!CanWrap || searchMayBeat(Plain.total(), Wrapped.total()))
    Plain.search();
  bool WrappingPays = CanWrap && Wrapped.total() <= Plain.total();
  return (WrappingPays ? Wrapped : Plain).finish();
}

static Allocation allocateWithCopiesInBans(const Problem &Input,
                                           const AllocatorOptions &Options) {
  PieceGraph Pieces =
      cut(Input, Options, FrameRegion(), Confinement::AnyRegister);
  Attempt Copying(Pieces, Options);
  Copying.search();
  return Copying.finish();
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
    Outcome = allocateWithCopiesInBans(Input, Options);
  assert((Outcome.Impossible != NoId ||
          Outcome.Result.Total == evaluate(Input, Outcome.Result)) &&
         "the plan does not cost what it says");
  return Outcome;
}
