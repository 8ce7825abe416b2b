#include "dlhybrid/Allocator/Allocator.h"
#include "Driver/Attempt.h"
#include "Pieces/PieceGraphBuilder.h"

#include "dlhybrid/Allocator/PhaseTimer.h"

using namespace dlhybrid;

Allocation dlhybrid::allocate(const Problem &Input,
                              const AllocatorOptions &Options) {
  auto Cut = [&](const FrameRegion &Frame) {
    return runPhase("Cut values into pieces", Options.TimePhases,
                    [&] { return buildPieceGraph(Input, Frame); });
  };
  PieceGraph PlainPieces = Cut(FrameRegion());
  Attempt Plain(PlainPieces, Options);
  if (!Plain.isLegal() || Options.Simplest)
    return Plain.finish();
  std::optional<FrameRegion> Region = findShrinkWrappedRegion(Input);
  if (!Region) {
    Plain.search();
    return Plain.finish();
  }

  PieceGraph WrappedPieces = Cut(*Region);
  Attempt Wrapped(WrappedPieces, Options);
  Wrapped.search();
  // A search seldom gains a third.
  if (!Wrapped.isLegal() || 3 * Wrapped.total() > 2 * Plain.total())
    Plain.search();
  bool WrappingPays = Wrapped.isLegal() && Wrapped.total() <= Plain.total();
  return (WrappingPays ? Wrapped : Plain).finish();
}
