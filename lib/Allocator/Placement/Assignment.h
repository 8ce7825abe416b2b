#ifndef DLHYBRID_LIB_ALLOCATOR_PLACEMENT_ASSIGNMENT_H
#define DLHYBRID_LIB_ALLOCATOR_PLACEMENT_ASSIGNMENT_H

#include "Placement/Occupancy.h"
#include "Placement/Place.h"

namespace dlhybrid {

/// A place for each piece, with its exact cost and a way back. No two pieces
/// ever hold one lane at one point.
class Assignment {
public:
  /// Bank::Frame tells no more slots apart.
  static constexpr unsigned MostSlotsPriced = 2;

  explicit Assignment(const PieceGraph &Graph);

  Place placeOf(PieceId Id) const { return Places[Id]; }
  const std::vector<Place> &places() const { return Places; }
  void set(PieceId Id, Place To);
  /// Puts all of a value in one place, or in none.
  void setValue(ValueId Id, Place To);
  /// The pieces are of one value, and sorted.
  void rip(llvm::ArrayRef<PieceId> Pieces);
  /// The same for pieces that are unplaced.
  void fill(llvm::ArrayRef<PieceId> Pieces, llvm::ArrayRef<Place> To);

  /// The cost of all that is placed, with the frame.
  Cost total() const { return totalWithSlots(SlotCount); }
  Cost totalWithSlots(unsigned Slots) const;
  /// A copy between two values counts for both.
  Cost costOf(ValueId Id) const { return ValueCosts[Id]; }
  /// What the piece's own operands cost at a place, with their copies.
  Cost costOfPiece(PieceId Id, Place At) const;

  /// The lane in which the other side of a copy is, or NoId.
  uint32_t partnerLane(const Affinity &Copy) const {
    return partnerLane(Copy, [&](PieceId Id) { return Places[Id]; });
  }
  /// The same, if the pieces were where PlaceOf says.
  template <typename Lookup>
  uint32_t partnerLane(const Affinity &Copy, Lookup PlaceOf) const {
    if (Copy.Partner == NoId)
      return Copy.PartnerLanes;
    Place At = PlaceOf(Copy.Partner);
    return At.isRegister() ? Graph.Input.LaneMaps[Copy.PartnerLanes][At.Where]
                           : NoId;
  }
  /// With its own side in a register, and the other in FarLane.
  Cost costOfCopy(const Affinity &Copy, Color Own, uint32_t FarLane) const {
    bool IsFree =
        FarLane == NoId || Graph.Input.LaneMaps[Copy.OwnLanes][Own] == FarLane;
    return IsFree ? 0 : static_cast<Cost>(Copy.Copy);
  }
  /// The colors with which a piece's first copy vanishes.
  ColorMask wantedColors(const Piece &Part) const;

  LaneMask busyLanes(unsigned BankIndex, llvm::ArrayRef<Span> Spans) const {
    Work += Spans.size() / 4 + (Spans.back().End - Spans.front().Begin) / 1024;
    return Banks[BankIndex].Holders.busyLanes(Spans);
  }
  ColorMask freeColors(const Piece &Part) const {
    return Part.Allowed &
           ~Graph.classColorsOf(Part.Value)
                .colorsTouching(busyLanes(Part.Bank, Graph.spansOf(Part)));
  }
  /// The colors that are free for all of a value. Those it holds are not.
  ColorMask freeColorsOfValue(ValueId Id) const;
  bool canBeInMemory(const Piece &Part) const {
    return !Part.needsRegister() &&
           (Part.FoldConflict == NoId ||
            Places[Part.FoldConflict].Where != InMemory);
  }

  /// Calls Visit with the pieces that hold a lane, until it returns false. It
  /// may see a piece more than once.
  template <typename Visitor>
  bool forEachHolder(unsigned BankIndex, unsigned Lane, Span Points,
                     Visitor Visit) const {
    Work += 1 + (Points.End - Points.Begin) / 64;
    return Banks[BankIndex].Holders.forEachHolder(Lane, Points,
                                                  [&](PieceId Id) {
                                                    ++Work;
                                                    return Visit(Id);
                                                  });
  }

  /// The callee-saved lanes that nothing uses yet.
  LaneMask unsavedLanes(unsigned BankIndex) const {
    return Graph.Input.Banks[BankIndex].CalleeSaved & ~Banks[BankIndex].Used;
  }
  /// What the frame would cost more with more lanes saved, or with fewer.
  Cost costOfSaving(unsigned BankIndex, int MoreLanes) const;
  /// The colors of a value's class that would need another register saved.
  ColorMask unsavedColors(ValueId Id) const {
    const ClassColors &Colors = Graph.classColorsOf(Id);
    return Colors.colorsTouching(unsavedLanes(Colors.Class->Bank));
  }
  unsigned slotCount() const { return SlotCount; }

  struct Checkpoint {
    size_t Edits, Charges;
    Cost CodeCost;
  };
  /// Edits are recorded from the first checkpoint until commit().
  Checkpoint checkpoint();
  void rollBack(Checkpoint Mark);
  void commit();
  /// Each recorded edit's piece, and where it was before.
  llvm::ArrayRef<std::pair<PieceId, Place>> edits() const { return Journal; }

  /// Steps taken so far. Budgets count these, never time.
  uint64_t work() const { return Work; }
  void addWork(uint64_t Steps) const { Work += Steps; }

  /// Names the first broken invariant: that every piece has a legal place, and
  /// that the running sums and tables are what a fresh count gives.
  llvm::Error verify() const;
  void print(llvm::raw_ostream &Out) const;
  void dump() const;

  const PieceGraph &Graph;

private:
  struct BankState {
    Occupancy Holders;
    std::array<uint32_t, MaxLanes> PiecesInLane{};
    LaneMask Used = 0;
  };

  const char *checkPlace(PieceId Id) const;
  const char *checkBookkeeping() const;
  void ripValue(ValueId Id);
  Cost put(PieceId Id, Place To);
  Cost lift(PieceId Id);
  Cost chargeCopies(const Piece &Part, Place At, int Sign);
  Cost costOfLinks(PieceId Id) const;
  void charge(ValueId Id, Cost Change);
  void chargeOwn(ValueId Id, Cost Change);
  void occupy(PieceId Id, Color Which);
  void release(PieceId Id, Color Which);
  void countMemoryPiece(ValueId Id, int Change);
  Cost frameCost(unsigned BankIndex, int MoreLanes, unsigned Slots) const;

  std::vector<Place> Places;
  std::vector<BankState> Banks;
  std::vector<Cost> ValueCosts;
  std::vector<uint32_t> PiecesInMemory;
  unsigned SlotCount = 0;
  Cost CodeCost = 0;
  llvm::SmallVector<std::pair<PieceId, Place>, 128> Journal;
  llvm::SmallVector<std::pair<ValueId, Cost>, 32> Charges;
  /// For rollBack(): the edited pieces, and where each is until then.
  llvm::SmallVector<std::pair<PieceId, Place>, 64> Undone;
  std::vector<uint8_t> IsUndone;
  bool IsRecording = false;
  mutable uint64_t Work = 0;
};

} // namespace dlhybrid

#endif
