// Vector arithmetic on the prices of a few options. Every row has the same
// length, so none of it branches.
#ifndef DLHYBRID_LIB_ALLOCATOR_PLACEMENT_PRICEROW_H
#define DLHYBRID_LIB_ALLOCATOR_PLACEMENT_PRICEROW_H

#include "Pieces/CostModel.h"

namespace dlhybrid {

constexpr unsigned OptionCount = 7;

/// A number for each option, and one more that means nothing.
struct PriceRow {
  /// GCC 12 needs this type spelled out wherever a row is made from braces.
  using Four [[gnu::vector_size(16)]] = Price;
  Four Low, High;

  Price operator[](unsigned Option) const {
    Price Item;
    __builtin_memcpy(
        &Item, reinterpret_cast<const char *>(this) + Option * sizeof Item,
        sizeof Item);
    return Item;
  }
  PriceRow operator+(const PriceRow &More) const {
    return {Low + More.Low, High + More.High};
  }
  PriceRow operator+(Price More) const { return {Low + More, High + More}; }
  PriceRow operator-(const PriceRow &Less) const {
    return {Low - Less.Low, High - Less.High};
  }
  PriceRow operator*(Price Factor) const {
    return {Low * Factor, High * Factor};
  }
  void operator+=(const PriceRow &More) { *this = *this + More; }

  static Four least(Four A, Four B) { return A < B ? A : B; }
  PriceRow atMost(const PriceRow &Other) const {
    return {least(Low, Other.Low), least(High, Other.High)};
  }
  /// Zero wherever Keys has that Key.
  PriceRow except(const PriceRow &Keys, Price Key) const {
    return {Keys.Low == Key ? Four{} : Low, Keys.High == Key ? Four{} : High};
  }
  /// Forbidden wherever Own is.
  PriceRow within(const PriceRow &Own) const {
    return {Own.Low < Forbidden ? Low : Own.Low,
            Own.High < Forbidden ? High : Own.High};
  }

  Price least() const {
    Four Best = least(Low, __builtin_shufflevector(High, High, 0, 1, 2, 2));
    Best = least(Best, __builtin_shufflevector(Best, Best, 2, 3, 0, 1));
    return least(Best, __builtin_shufflevector(Best, Best, 1, 0, 3, 2))[0];
  }
  unsigned firstCheapest() const {
    Price Best = least();
    PriceRow Numbers = {{0, 1, 2, 3}, {4, 5, 6, 7}};
    Four None = Four{} + OptionCount;
    return PriceRow{Low == Best ? Numbers.Low : None,
                    High == Best ? Numbers.High : None}
        .least();
  }
};

/// A row for each option.
struct PriceTable {
  PriceRow Rows[OptionCount];

  PriceRow column(unsigned Option) const {
    using Four = PriceRow::Four;
    return {Four{Rows[0][Option], Rows[1][Option], Rows[2][Option],
                 Rows[3][Option]},
            Four{Rows[4][Option], Rows[5][Option], Rows[6][Option], 0}};
  }

  /// For each column, the least sum of its entry and that row's price.
  PriceRow leastOverRows(const PriceRow &OfRows) const {
    PriceRow Best = Rows[0] + OfRows[0];
#pragma GCC unroll 8
    for (unsigned Option = 1; Option < OptionCount; ++Option)
      Best = Best.atMost(Rows[Option] + OfRows[Option]);
    return Best;
  }
};

} // namespace dlhybrid

#endif
