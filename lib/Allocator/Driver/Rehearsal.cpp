#include "dlhybrid/Allocator/Rehearsal.h"

#include "Driver/Attempt.h"
#include "Pieces/PieceGraphBuilder.h"
#include "Prediction/Prediction.h"

using namespace dlhybrid;

static FrameRegion frameOf(const Problem &Input, bool ShrinkWrap) {
  return ShrinkWrap ? findShrinkWrappedRegion(Input).value_or(FrameRegion())
                    : FrameRegion();
}

Rehearsal::Rehearsal(const Problem &Input, bool ShrinkWrap, unsigned Effort)
    : Graph(std::make_unique<PieceGraph>(
          buildPieceGraph(Input, frameOf(Input, ShrinkWrap)))),
      Effort(Effort) {}

Rehearsal::~Rehearsal() = default;

void Rehearsal::predict(Scorer &Predictor) const {
  Assignment State(*Graph);
  Placer Work(State);
  CandidateFinder Finder(Work);
  predictColors(Work, Finder, Predictor, Effort);
}

std::optional<Rehearsal::Outcome> Rehearsal::run(Scorer &Predictor) const {
  AllocatorOptions Options;
  Options.Effort = Effort;
  Options.Predictor = &Predictor;
  Attempt Tried(*Graph, Options);
  if (!Tried.isLegal())
    return std::nullopt;
  return Outcome{Tried.total(), Tried.work()};
}

bool dlhybrid::shrinkWrappingPays(const Problem &Input, Scorer &Predictor,
                                  unsigned Effort) {
  if (!findShrinkWrappedRegion(Input))
    return false;
  auto Wrapped = Rehearsal(Input, true, Effort).run(Predictor);
  auto Plain = Rehearsal(Input, false, Effort).run(Predictor);
  return Wrapped && Plain && Wrapped->Total <= Plain->Total;
}
