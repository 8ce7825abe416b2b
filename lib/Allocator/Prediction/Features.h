// What a predictor sees. docs/features.md defines each feature. A new one goes
// last, and a change of meaning needs a new version of ColorSchema.
#ifndef DLHYBRID_LIB_ALLOCATOR_PREDICTION_FEATURES_H
#define DLHYBRID_LIB_ALLOCATOR_PREDICTION_FEATURES_H

#include "Prediction/Candidates.h"
#include "Prediction/PressureForecast.h"

namespace dlhybrid {

/// Prices are divided by the node's stake: the total price of its second
/// cheapest candidate. The closest rivals then differ by numbers near 1.
namespace CandidateFeature {
enum : unsigned {
  IsMemory,
  SplitsNow,
  IsCalleeSaved,
  IsUnsaved,
  IsContested,
  IsHeld,
  Copies,
  LaterCopies,
  Saves,
  Spill,
  HolderLoss,
  Holders,
  MovableHolders,
  /// The price of one copy where the node is hottest, if it is contested.
  Contest,
  LogTotal,
  IsCheapest,
  Count
};
} // namespace CandidateFeature

/// Counts and prices are on a logarithmic scale.
namespace NodeFeature {
enum : unsigned {
  Length,
  Operands,
  Weight,
  SpillPrice,
  Stake,
  CrossesClobber,
  IsRematerializable,
  AllowedColors,
  FreeColors,
  FreeSavedColors,
  UnsavedLanes,
  SavedLanes,
  Slots,
  Progress,
  NodesInFunction,
  NextSave,
  SaveAfterNext,
  Need,
  Calls,
  Rivals,
  RivalNeed,
  Sharers,
  SharerNeed,
  RivalsBeyondRegisters,
  NearlyFull,
  Overfull,
  FarOverfull,
  SearchFollows,
  NeighborDensity,
  SplitPrice,
  CheapestPrice,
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
