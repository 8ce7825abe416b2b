#ifndef DLHYBRID_LIB_ALLOCATOR_PREDICTION_CANDIDATES_H
#define DLHYBRID_LIB_ALLOCATOR_PREDICTION_CANDIDATES_H

#include "Pieces/MaskTimeline.h"
#include "Placement/Placer.h"

#include "dlhybrid/Model/Scorer.h"

namespace dlhybrid {

/// A color that a node could take, or memory, and what would follow.
struct Candidate {
  Color Where = InMemory;
  /// The node's copies to placed values and fixed lanes that would remain.
  Price Copies = 0;
  /// The copies that unplaced partners could no longer remove.
  Price LaterCopies = 0;
  /// The growth of the prologue and the epilogue.
  Price Saves = 0;
  /// For memory: the spill code.
  Price Spill = 0;
  InterferenceQuery::Estimate InTheWay;
  /// Memory is either a split among the registers that are free now, or one
  /// after all other nodes have theirs.
  bool SplitsNow = false;
  bool IsCalleeSaved = false;
  bool IsUnsaved = false;
  /// A neighbor that is still to come has a copy to or from this register.
  bool IsContested = false;
};

struct Offer {
  /// Memory is the last.
  llvm::SmallVector<Candidate, MaxCandidates> Candidates;
  ColorMask Free = 0;
  /// The places of the node's pieces if it is split now.
  llvm::SmallVector<Place, 32> Split;
};

/// Registers of equal cost are interchangeable, so a node is offered the best
/// one of each kind.
class CandidateFinder {
public:
  explicit CandidateFinder(Placer &Work);

  /// Call once for each node, while it is unplaced.
  const Offer &offer(ValueId Id, bool MayDisplace);

  /// The one of Colors that removes most copies.
  Color bestColor(ValueId Id, ColorMask Colors);

private:
  /// What each color would save in copies.
  struct Gains {
    ColorMask Colors = 0;
    Price Total = 0;
    std::array<Price, MaxLanes> OfColor;

    void add(ColorMask Wanted, Price Amount);
    Price of(Color Which) const {
      return Colors & bitAt(Which) ? OfColor[Which] : 0;
    }
  };

  LaneMask fixedWishes(ValueId Id) const;
  void weighCopies(ValueId Id);
  void weighPartner(ValueId Id, ValueId Partner, Price Copy);
  Color bestOf(ColorMask Colors) const;
  void addColor(ValueId Id, Color Which, InterferenceQuery::Estimate InTheWay);
  void addFreeColors(ValueId Id);
  void addHeldColors(ValueId Id, Price Limit);
  Price trySplitting(ValueId Id);

  Placer &Work;
  Assignment &State;
  const PieceGraph &Graph;
  /// For each bank, the fixed lanes that values still to come are copied with.
  std::vector<MaskTimeline> Wishes;
  Gains Now, Later;
  ColorMask Contested = 0;
  Offer Result;
};

} // namespace dlhybrid

#endif
