// What a guide sees of the search. A new feature goes last and raises
// GuideSchema's count; only a change of meaning needs a new version.
//
// A piece's blame is the price of the moves that its place makes necessary. A
// value's regret is its cost, less what it would cost alone. The zone is the
// pieces that would change register. A register is free if nothing holds it and
// it costs no further save. Counts go through compress(), and what does not
// apply is 0.
#ifndef DLHYBRID_LIB_ALLOCATOR_SEARCH_MUTATIONFEATURES_H
#define DLHYBRID_LIB_ALLOCATOR_SEARCH_MUTATIONFEATURES_H

#include "Search/ZoneMutations.h"

#include "dlhybrid/Model/Scorer.h"

namespace dlhybrid {

/// The spot to mend, its value and its zone. Prices are relative to the stake,
/// which is about what a mutation could gain: the regret for a split, one save
/// for saving fewer, the bank's regrets for saving more, and else the piece's
/// blame, up to the regret.
namespace SpotFeature {
enum : unsigned {
  IsSplit,
  IsSaveFewer,
  IsSaveMore,
  IsSpill,
  IsCopy,
  /// A spill or a copy takes two steps. This first one asks whether to look for
  /// its zone and registers, which is work too.
  IsLook,
  /// Against what 1,024 steps of work must gain at this effort.
  Stake,
  /// The step just before was a mutation that gained.
  LastGained,
  /// The failed mutations since a gain.
  Failures,
  /// The price of saving one more register; and what one fewer gains.
  NextSave,
  LastSave,
  /// The bank's unused callee-saved lanes.
  UnsavedLanes,
  /// For saving fewer, what two fewer gain; for saving more, the stake.
  Regret,
  ValueCost,
  /// The price of keeping the value in memory throughout.
  SpillPrice,
  ValuePieces,
  /// Its failed mutations since its last gain; and its offers that led to none.
  ValueFailures,
  ValuePasses,
  IsRematerializable,
  /// The earlier looks at this piece. An odd number widens the zone.
  Attempt,
  IsOddAttempt,
  IsInMemory,
  ZoneBlame,
  /// The price of a copy where the zone is hottest.
  ZoneWeight,
  ZonePieces,
  /// The points in its pieces' first spans.
  ZoneLength,
  CrossesClobber,
  /// The shares of its pieces that are in memory; and that have no free
  /// register.
  MemoryShare,
  FullShare,
  /// The registers that are free, or its own, in all its pieces.
  FreeColors,
  /// The blame of its pieces in memory that have a free register; and of those
  /// whose copy a free register would remove.
  NeedlessSpills,
  NeedlessCopies,
  Count
};
} // namespace SpotFeature

/// The register that a mutation clears, and the holders that it pushes out.
/// A holder is stuck if it has no free register. For saving more, Loss is the
/// price of two more saves, Holders counts the costly values, and Size,
/// HolderCallWeight and HolderCosts describe the eight costliest.
namespace MutationFeature {
enum : unsigned {
  /// It is to make no mutation.
  IsPass,
  /// About what the holders would lose.
  Loss,
  /// Their values; and those with another register to go to.
  Holders,
  MovableHolders,
  /// About the pieces to place again.
  Size,
  IsCalleeSaved,
  /// The copies that it removes; that stay removed only if another value
  /// follows; and that it adds.
  CopiesWon,
  CopiesAtRisk,
  CopiesLost,
  /// A copy on each link from the zone to a piece in that register.
  BorderWeight,
  /// The dearest spill of a stuck holder; and a copy at the hottest stuck
  /// operand.
  StuckGapLoss,
  StuckOperandWeight,
  /// The copies that the holders now remove; and a copy at each one that
  /// crosses a call.
  HolderCopies,
  HolderCallWeight,
  /// The cost of their values; and of keeping those in memory throughout.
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
