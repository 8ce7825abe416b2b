#ifndef DLHYBRID_LIB_ALLOCATOR_PLACEMENT_SPLITTER_H
#define DLHYBRID_LIB_ALLOCATOR_PLACEMENT_SPLITTER_H

#include "Placement/Assignment.h"
#include "Placement/PlacementProblem.h"

namespace dlhybrid {

/// Pieces of one value, sorted. With a piece it holds those that follow it
/// inside an instruction.
using Window = llvm::SmallVector<PieceId, 32>;

Window wholeValue(const PieceGraph &Graph, ValueId Id);

/// Finds the cheapest places for some of a value's pieces, given all the rest.
/// This is live-range splitting, spill placement and coloring in one.
class Splitter {
public:
  explicit Splitter(Assignment &State);

  /// Finds places for an unplaced window in free registers and memory. It saves
  /// one more callee-saved register if that pays. The result is empty if an
  /// operand finds no register, and lasts until the next call.
  llvm::ArrayRef<Place> propose(llvm::ArrayRef<PieceId> Pieces);
  /// What the last proposal costs, without the frame and with only each piece's
  /// first copy.
  Cost costOf(llvm::ArrayRef<Place> Proposal) const {
    return Choices.costOf(Proposal);
  }
  /// Makes the proposal, if there is one.
  bool place(llvm::ArrayRef<PieceId> Pieces);

  /// The least that a value could cost if no other were in its way.
  Cost idealCost(ValueId Id);

  /// Lanes, by bank, that a proposal must avoid, and that it takes as saved.
  llvm::SmallVector<LaneMask> Banned, Granted;
  /// Whether a proposal may save another register.
  bool MaySave = true;

private:
  using Solution = llvm::SmallVector<Place, 32>;

  void describe(llvm::ArrayRef<PieceId> Pieces, bool IgnoreOthers);
  bool solve(llvm::ArrayRef<PieceId> Pieces, LaneMask Excluded,
             Solution &Result);
  LaneMask nextLanesToSave(llvm::ArrayRef<PieceId> Pieces,
                           LaneMask Unsaved) const;

  Assignment &State;
  const PieceGraph &Graph;
  PlacementProblem Choices;
  /// A piece's index in the window at hand, or NoId.
  std::vector<uint32_t> NodeOf;
  llvm::SmallVector<ColorMask, 32> Free;
  Solution Plain, Saving;
};

} // namespace dlhybrid

#endif
