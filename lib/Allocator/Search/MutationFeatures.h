// What a guide sees of the search. docs/features.md defines each feature. A new
// one goes last, and a change of meaning needs a new version of GuideSchema.
#ifndef DLHYBRID_LIB_ALLOCATOR_SEARCH_MUTATIONFEATURES_H
#define DLHYBRID_LIB_ALLOCATOR_SEARCH_MUTATIONFEATURES_H

#include "Search/ZoneMutations.h"

#include "dlhybrid/Model/Scorer.h"

namespace dlhybrid {

/// The spot to mend, its value and its zone. Prices are relative to the stake,
/// which is about what a mutation could gain.
namespace SpotFeature {
enum : unsigned {
  IsSplit,
  IsSaveFewer,
  IsSaveMore,
  IsSpill,
  IsCopy,
  IsLook,
  Stake,
  LastGained,
  Failures,
  NextSave,
  LastSave,
  UnsavedLanes,
  Regret,
  ValueCost,
  SpillPrice,
  ValuePieces,
  ValueFailures,
  ValuePasses,
  IsRematerializable,
  Attempt,
  IsOddAttempt,
  IsInMemory,
  ZoneBlame,
  ZoneWeight,
  ZonePieces,
  ZoneLength,
  CrossesClobber,
  MemoryShare,
  FullShare,
  FreeColors,
  NeedlessSpills,
  NeedlessCopies,
  Count
};
} // namespace SpotFeature

/// The register that a mutation clears, and the pieces that it pushes out.
namespace MutationFeature {
enum : unsigned {
  IsPass,
  Loss,
  Holders,
  MovableHolders,
  Size,
  IsCalleeSaved,
  CopiesWon,
  CopiesAtRisk,
  CopiesLost,
  BorderWeight,
  StuckGapLoss,
  StuckOperandWeight,
  HolderCopies,
  HolderCallWeight,
  HolderCosts,
  HolderSpillPrices,
  Count
};
} // namespace MutationFeature

static_assert(SpotFeature::Count == GuideSchema.NodeFeatureCount);
static_assert(MutationFeature::Count == GuideSchema.CandidateFeatureCount);

/// Describes the mutations on offer. The first candidate is always to pass.
class MutationEncoder {
public:
  /// PriceOfWork is what one step of the search must gain to be worth it.
  MutationEncoder(Placer &Work, Price PriceOfWork);

  const Step &encodeSplit(ValueId Id, Cost Regret);
  /// The mutation is to look for a zone and its registers.
  const Step &encodeLook(PieceId Spot, unsigned Attempt, Cost Regret);
  const Step &encodeMend(PieceId Spot, unsigned Attempt, Cost Regret,
                         const ZoneMutations &Zones);
  const Step &encodeSavingFewer(unsigned BankIndex,
                                llvm::ArrayRef<Proposal> Lanes);
  const Step &encodeSavingMore(unsigned BankIndex,
                               llvm::ArrayRef<ValueId> Costly, Cost Regrets);

  /// These tell what became of the last offer.
  void rememberMutation(bool Gained);
  void rememberPass();

private:
  /// What has come to nothing since a value last gained.
  struct History {
    uint8_t Failures = 0, Passes = 0;
  };

  void begin(unsigned Kind, unsigned BankIndex, Price AtStake);
  void encodeValue(ValueId Id, Cost Regret);
  void encodeSpot(PieceId Spot, bool IsCopy, unsigned Attempt, Cost Regret);
  void encodeZone(llvm::ArrayRef<PieceId> Zone);
  CandidateFeatures &addCandidate(InterferenceQuery::Estimate InTheWay);
  void addZoneMutation(llvm::ArrayRef<PieceId> Zone, llvm::ArrayRef<Span> Spans,
                       const Proposal &Proposed, Price NewCopies);
  void encodeHolders(size_t OwnPieces, CandidateFeatures &Out) const;
  float againstStake(Price Amount) const;

  const Assignment &State;
  const PieceGraph &Graph;
  InterferenceQuery &Query;
  Price PriceOfWork;
  Price Stake = 1;
  Step Encoded{};
  ValueId Subject = NoId;
  bool LastGained = false;
  uint8_t Failures = 0;
  std::vector<History> Histories;
  llvm::SmallVector<PieceId, 32> Holders;
};

} // namespace dlhybrid

#endif
