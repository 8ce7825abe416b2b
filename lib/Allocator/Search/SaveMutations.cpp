#include "Search/SaveMutations.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace dlhybrid;

namespace {

// In saves. Splitting makes a value lose far less than its estimate.
constexpr float MaxEstimatedLoss = 20;
constexpr float MaxLossOfFirstStep = 1;
constexpr unsigned MaxFruitlessOffers = 4;

LaneMask savedLanes(const Assignment &State, unsigned BankIndex) {
  return State.Graph.Input.Banks[BankIndex].CalleeSaved &
         ~State.unsavedLanes(BankIndex);
}

bool vacate(Placer &Work, unsigned BankIndex, unsigned Lane, Cost Limit) {
  Assignment &State = Work.State;
  llvm::SmallVector<PieceId, 64> Holders;
  Work.Query.collectLane(BankIndex, Lane, Holders);
  llvm::SaveAndRestore Ban(Work.Split.Banned[BankIndex],
                           State.unsavedLanes(BankIndex) | bitAt(Lane));
  return Work.replace(Holders, Limit);
}

/// Offers a lane, as if it were paid for, to each costly value.
void offer(Placer &Work, unsigned BankIndex, LaneMask Lane,
           llvm::ArrayRef<ValueId> Costly) {
  Assignment &State = Work.State;
  llvm::SaveAndRestore Grant(Work.Split.Granted[BankIndex], Lane);
  llvm::SaveAndRestore NoOthers(Work.Split.MaySave, false);
  unsigned Fruitless = 0;
  for (ValueId Id : Costly) {
    Cost Allowance = State.unsavedLanes(BankIndex) & Lane
                         ? std::max<Cost>(State.costOfSaving(BankIndex, 1), 0)
                         : 0;
    Window Whole = wholeValue(State.Graph, Id);
    if (!Work.tryReplacing(Whole, Allowance - 1) &&
        ++Fruitless == MaxFruitlessOffers)
      return;
  }
}

} // namespace

Shortlist dlhybrid::idlestSavedLanes(Placer &Work, unsigned BankIndex,
                                     unsigned Count) {
  Shortlist Idlest(Count, MaxEstimatedLoss * Work.State.Graph.SavePrice);
  for (Color Lane : BitsOf(savedLanes(Work.State, BankIndex)))
    Idlest.add(
        {Lane, Work.Query.estimateLane(BankIndex, Lane, Idlest.limit())});
  return Idlest;
}

void dlhybrid::trySavingFewer(Placer &Work, unsigned BankIndex, unsigned Lane) {
  Assignment &State = Work.State;
  auto Checkpoint = State.checkpoint();
  Cost Before = State.total();
  auto Slack = static_cast<Cost>(MaxLossOfFirstStep * State.Graph.SavePrice);
  bool IsPlaced = vacate(Work, BankIndex, Lane, Before + Slack);
  if (IsPlaced && State.total() >= Before) {
    Shortlist Next = idlestSavedLanes(Work, BankIndex, 1);
    IsPlaced = !Next.items().empty() &&
               vacate(Work, BankIndex, Next.items().front().Which, Before);
  }
  if (!IsPlaced || State.total() >= Before)
    State.rollBack(Checkpoint);
}

void dlhybrid::trySavingMore(Placer &Work, unsigned BankIndex,
                             llvm::ArrayRef<ValueId> Costly) {
  Assignment &State = Work.State;
  auto Checkpoint = State.checkpoint();
  Cost Before = State.total();
  for (unsigned Step = 0; Step < 2; ++Step) {
    LaneMask Unsaved = State.unsavedLanes(BankIndex);
    if (!Unsaved)
      break;
    LaneMask Lane = bitAt(*BitsOf(Unsaved));
    Cost Saves = State.costOfSaving(BankIndex, 1);
    offer(Work, BankIndex, Lane, Costly);
    if (State.total() < Before)
      return;
    // The next register will gain no more than this one did.
    Cost Gain = Before + Saves - State.total();
    if ((State.unsavedLanes(BankIndex) & Lane) ||
        2 * Gain <= Saves + State.costOfSaving(BankIndex, 1))
      break;
  }
  State.rollBack(Checkpoint);
}

bool dlhybrid::forceSavingFewer(Placer &Work, unsigned BankIndex,
                                unsigned Count, Random &Dice) {
  for (; Count; --Count) {
    LaneMask Saved = savedLanes(Work.State, BankIndex);
    if (!Saved || !vacate(Work, BankIndex, Dice.bitOf(Saved), Placer::NoLimit))
      return false;
  }
  return true;
}

bool dlhybrid::forceSavingMore(Placer &Work, unsigned BankIndex, unsigned Count,
                               llvm::ArrayRef<ValueId> Costly) {
  LaneMask Before = Work.State.unsavedLanes(BankIndex);
  for (; Count; --Count)
    if (LaneMask Unsaved = Work.State.unsavedLanes(BankIndex))
      offer(Work, BankIndex, bitAt(*BitsOf(Unsaved)), Costly);
  return Work.State.unsavedLanes(BankIndex) != Before;
}
