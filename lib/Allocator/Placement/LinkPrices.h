// costOfLink(), for all options of a piece at once.
#ifndef DLHYBRID_LIB_ALLOCATOR_PLACEMENT_LINKPRICES_H
#define DLHYBRID_LIB_ALLOCATOR_PLACEMENT_LINKPRICES_H

#include "Placement/Place.h"
#include "Placement/PriceRow.h"

namespace dlhybrid {

/// More were measured to gain nothing.
constexpr unsigned ColorsPerPiece = 3;

/// A piece's options are memory, and then each of its colors with the slot up
/// to date and without.
inline PriceRow byOption(Price Memory,
                         const std::array<Price, ColorsPerPiece> &OfColor) {
  return {PriceRow::Four{Memory, OfColor[0], OfColor[0], OfColor[1]},
          PriceRow::Four{OfColor[1], OfColor[2], OfColor[2], 0}};
}
constexpr PriceRow MemoryOption{{1, 0, 0, 0}, {0, 0, 0, 0}};
constexpr PriceRow StoredOptions{{0, 1, 0, 1}, {0, 1, 0, 0}};
constexpr PriceRow UnstoredOptions{{0, 0, 1, 0}, {1, 0, 1, 0}};

/// The prices of a link for the options of its near end, by the place of its
/// far end. Colors has the color of each option.
class LinkPrices {
public:
  LinkPrices(const Link &Joint, bool FlowsIn) {
    PriceRow Copies = (StoredOptions + UnstoredOptions) * Joint.Copy;
    PriceRow Stores = UnstoredOptions * Joint.Store;
    if (FlowsIn) {
      FarInMemory = (StoredOptions + UnstoredOptions) * Joint.Reload;
      FarStored = PriceRow();
      FarUnstored = (MemoryOption + StoredOptions) * Joint.Store;
      Moves = Copies;
    } else {
      FarInMemory = FarStored = Stores;
      FarUnstored = PriceRow();
      Moves = Copies + MemoryOption * Joint.Reload;
    }
    // Between two places without the slot, such a copy brings its own store.
    MovesUnstored = Joint.CopiesThroughMemory ? Moves + Stores : Moves;
  }

  PriceRow given(Place Far, const PriceRow &Colors) const {
    if (!Far.isRegister())
      return FarInMemory;
    return Far.IsStored ? stored(Far.Where, Colors)
                        : unstored(Far.Where, Colors);
  }

  void tabulate(const PriceRow &FarColors, const PriceRow &Colors,
                PriceTable &Out) const {
    Out.Rows[0] = FarInMemory;
#pragma GCC unroll 4
    for (unsigned Option = 1; Option < OptionCount; Option += 2) {
      Price Which = FarColors[Option];
      Out.Rows[Option] = stored(Which, Colors);
      Out.Rows[Option + 1] = unstored(Which, Colors);
    }
  }

private:
  PriceRow stored(Price Which, const PriceRow &Colors) const {
    return FarStored + Moves.except(Colors, Which);
  }
  PriceRow unstored(Price Which, const PriceRow &Colors) const {
    return FarUnstored + MovesUnstored.except(Colors, Which);
  }

  PriceRow FarInMemory, FarStored, FarUnstored;
  /// What is added if the two ends are apart.
  PriceRow Moves, MovesUnstored;
};

} // namespace dlhybrid

#endif
