#ifndef DLHYBRID_LIB_ALLOCATOR_SEARCH_ZONEMUTATIONS_H
#define DLHYBRID_LIB_ALLOCATOR_SEARCH_ZONEMUTATIONS_H

#include "Placement/Placer.h"
#include "Search/SearchLimits.h"
#include "Search/Shortlist.h"

#include "dlhybrid/Support/Random.h"

namespace dlhybrid {

/// The copies, stores and reloads that a piece's place is to blame for.
Cost blameOf(const Assignment &State, PieceId Id);

/// The colors at the other end of a copy that a piece in a register pays for.
ColorMask colorsToJoin(const Assignment &State, PieceId Id);

/// A piece in a register takes turns: its copy, then all that is near it.
inline bool looksAtCopy(const Assignment &State, PieceId Id, unsigned Attempt) {
  return State.placeOf(Id).isRegister() && Attempt % 2 == 0;
}

/// Proposes ways to be rid of a copy, a spill or a reload.
///
/// Each picks a zone of the value around the costly piece, and a register for
/// it. Whatever holds that register in the zone is to be ripped up with it, and
/// placed again after it.
class ZoneMutations {
public:
  ZoneMutations(Placer &Work, const SearchLimits &Limits);

  /// Finds a zone, and the registers that look worth a try. Later
  /// attempts are wider and more random.
  void propose(PieceId Id, unsigned Attempt);
  llvm::ArrayRef<Proposal> proposals() const { return Best.items(); }

  /// Seeds for Placer::replace() that give the zone this color.
  llvm::ArrayRef<PieceId> seedsFor(Color Which);

  /// Seeds that take any register for the piece's zone, promising or not.
  llvm::ArrayRef<PieceId> proposeAtRandom(PieceId Id);

  /// The pieces that the last proposal was meant to mend.
  llvm::ArrayRef<PieceId> zone() const { return Zone; }
  llvm::ArrayRef<Span> zoneSpans() const { return ZoneSpans; }
  /// What the pieces that cannot follow the zone would pay.
  Price newCopies() const { return NewCopies; }

private:
  void chooseForCopy(PieceId Id, ColorMask Wanted);
  ColorMask growSpillZone(PieceId Id, bool IsWide, bool SkipsCold);
  void chooseForSpill(PieceId Id, unsigned Attempt);
  template <typename Filter> void growZone(PieceId Start, Filter Admits);
  void mergeZoneSpans();
  Price zoneBlame() const;

  Placer &Work;
  const Assignment &State;
  const PieceGraph &Graph;
  const SearchLimits &Limits;
  Random Dice{1};
  std::vector<bool> InZone;
  llvm::SmallVector<PieceId, 64> Zone, Seeds;
  llvm::SmallVector<Span, 32> ZoneSpans;
  Shortlist Best;
  Price NewCopies = 0;
};

} // namespace dlhybrid

#endif
