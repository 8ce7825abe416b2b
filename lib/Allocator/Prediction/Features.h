// What a predictor sees. A new feature goes last and raises ColorSchema's
// count; only a change of meaning needs a new version.
//
// Counts go through compress(), and prices through relativeTo() the stake,
// unless a comment says otherwise.
#ifndef DLHYBRID_LIB_ALLOCATOR_PREDICTION_FEATURES_H
#define DLHYBRID_LIB_ALLOCATOR_PREDICTION_FEATURES_H

#include "Prediction/Candidates.h"
#include "Prediction/PressureForecast.h"

namespace dlhybrid {

/// A node's stake is the total price of its second cheapest candidate, and at
/// least a quarter of its hottest copy. Copies to HolderLoss, and Contest, are
/// divided by it and clamped to [-1, 6]. The closest rivals then differ by
/// numbers near 1.
namespace CandidateFeature {
enum : unsigned {
  /// The splitter places the node.
  IsMemory,
  /// It does so now, not after all other nodes.
  SplitsNow,
  IsCalleeSaved,
  /// Callee-saved, and nothing uses it yet.
  IsUnsaved,
  /// A neighbor still to come is copied to or from it.
  IsContested,
  /// Neighbors hold it, so it makes invalid edges.
  IsHeld,
  /// The copies to placed values and fixed registers that would remain.
  Copies,
  /// The copies that unplaced values could no longer remove.
  LaterCopies,
  /// The growth of the prologue and the epilogue.
  Saves,
  /// For memory, the spill code.
  Spill,
  /// About what the holders would lose.
  HolderLoss,
  Holders,
  /// Those with another register to go to.
  MovableHolders,
  /// The price of one copy where the node is hottest, if it is contested.
  Contest,
  /// The total of Copies to HolderLoss.
  LogTotal,
  /// No total is lower.
  IsCheapest,
  Count
};
} // namespace CandidateFeature

/// Need to SharerNeed are 0 for a node that crosses no call.
namespace NodeFeature {
enum : unsigned {
  /// In points.
  Length,
  Operands,
  /// The price of its hottest copy.
  Weight,
  /// The price of keeping it in memory throughout.
  SpillPrice,
  /// Against the cost of the function's own code.
  Stake,
  CrossesClobber,
  IsRematerializable,
  AllowedColors,
  FreeColors,
  /// The free registers that cost no further save.
  FreeSavedColors,
  /// The bank's callee-saved lanes that are unused; and used.
  UnsavedLanes,
  SavedLanes,
  /// Spill slots so far, up to 2, halved.
  Slots,
  /// The share of nodes already seen.
  Progress,
  NodesInFunction,
  /// The price of saving one more register; and two more.
  NextSave,
  SaveAfterNext,
  /// About what it pays without a callee-saved register.
  Need,
  /// The share of the function's calls that it crosses.
  Calls,
  /// The nodes still to come, and their need, at its busiest call.
  Rivals,
  RivalNeed,
  /// The same at the busiest call that it does not cross.
  Sharers,
  SharerNeed,
  /// The rivals and itself, less its free registers.
  RivalsBeyondRegisters,
  /// The shares of its range in which live values exceed registers by at least
  /// -2, 1 and 5.
  NearlyFull,
  Overfull,
  FarOverfull,
  /// The effort is above 0.
  SearchFollows,
  /// The balance of its neighbors' spill price per point, where it is overfull,
  /// and its own.
  NeighborDensity,
  /// The price of the memory candidate.
  SplitPrice,
  /// The lowest total price, divided by the stake.
  CheapestPrice,
  /// The balance of its need and the price of one save.
  NeedPerSave,
  Count
};
} // namespace NodeFeature

static_assert(CandidateFeature::Count == ColorSchema.CandidateFeatureCount);
static_assert(NodeFeature::Count == ColorSchema.NodeFeatureCount);

/// Describes one function's nodes, each once.
class FeatureEncoder {
public:
  FeatureEncoder(const Assignment &State, bool SearchFollows)
      : State(State), Forecast(State.Graph) {
    Encoded.Node[NodeFeature::SearchFollows] = SearchFollows;
  }

  const Step &encode(ValueId Id, const Offer &Choices);

private:
  void weighCandidates(ValueId Id, const Offer &Choices);
  void encodeCandidates(ValueId Id, const Offer &Choices);
  void encodeRange(ValueId Id);
  void encodeRegisters(ValueId Id, const Offer &Choices);
  void encodeForecast(ValueId Id, const Offer &Choices);
  float againstStake(Price Amount) const;

  const Assignment &State;
  PressureForecast Forecast;
  unsigned Seen = 0;
  Price Stake = 1, Cheapest = 0;
  Step Encoded{};
};

} // namespace dlhybrid

#endif
