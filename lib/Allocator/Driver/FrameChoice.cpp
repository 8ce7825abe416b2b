#include "Driver/FrameChoice.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

/// A function this small is quick to allocate twice.
static constexpr size_t FewOperands = 60;
/// What a region must gain on each saved register, as a share of the function.
static constexpr float LeastGainPerSave = 0.0015F;

FrameChoice::FrameChoice(const Problem &Input, const AllocatorOptions &Options)
    : Costs(Input), IsThorough(Options.Effort > DefaultEffort ||
                               Input.Operands.size() <= FewOperands) {
  if (Options.Simplest)
    return;
  Region = findShrinkWrappedRegion(Input);
  constexpr Expense SaveAndRestore{2, 1, 1, 0};
  if (Region && !IsThorough &&
      Costs.priceOf(SaveAndRestore, 1 - Region->Frequency) <
          LeastGainPerSave * CostOfFunction)
    Region.reset();
}

/// What the same saves and slots would cost more with the frame everywhere.
Cost FrameChoice::gainOfRegion(const Assignment &Wrapped) const {
  unsigned Slots = std::min(Wrapped.slotCount(), Assignment::MostSlotsPriced);
  Cost Gain = 0;
  for (auto [Index, Each] : llvm::enumerate(Wrapped.Graph.Input.Banks)) {
    size_t Saved =
        llvm::popcount(Each.CalleeSaved & ~Wrapped.unsavedLanes(Index));
    Saved = std::min(Saved, Each.Frame.size() - 1);
    Gain += static_cast<Cost>(Costs.priceOf(Each.Frame[Saved][Slots], 1)) -
            Wrapped.Graph.FrameCosts[Index][Saved][Slots];
  }
  return Gain;
}

/// The moves and copies for which the lack of a frame may be to blame.
static Cost costOutsideFrame(const Assignment &State) {
  const PieceGraph &Graph = State.Graph;
  Cost Total = 0;
  auto Add = [&](Cost Amount, Position At) {
    Total += Amount && !Graph.Frame.holds(Graph.Input, At) ? Amount : 0;
  };
  for (const Link &Joint : Graph.Links)
    Add(costOfLink(Joint, State.placeOf(Joint.From), State.placeOf(Joint.To)),
        positionOf(Joint.At));
  for (auto [Use, Id] : llvm::zip(Graph.Input.Operands, Graph.PieceOfOperand))
    if (Use.Fold != Folding::Recompute)
      Add(State.costOfPiece(Id, State.placeOf(Id)), Use.At);
  return Total;
}

bool FrameChoice::wholeFrameMayWin(const Assignment &Wrapped) const {
  return IsThorough || costOutsideFrame(Wrapped) > gainOfRegion(Wrapped);
}
