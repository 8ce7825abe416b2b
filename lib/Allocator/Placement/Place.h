#ifndef DLHYBRID_LIB_ALLOCATOR_PLACEMENT_PLACE_H
#define DLHYBRID_LIB_ALLOCATOR_PLACEMENT_PLACE_H

#include "Pieces/PieceGraph.h"

namespace dlhybrid {

constexpr Color Unplaced = InMemory + 1;

/// Where a piece is.
struct Place {
  Color Where = Unplaced;
  /// The spill slot is up to date as well.
  bool IsStored = false;

  static constexpr Place memory() { return {InMemory, true}; }
  bool isPlaced() const { return Where != Unplaced; }
  bool isRegister() const { return Where < InMemory; }
  bool operator==(Place Other) const {
    return Where == Other.Where && IsStored == Other.IsStored;
  }
};

inline bool storesOn(const Link &Joint, Place From, Place To) {
  return !From.IsStored &&
         (To.IsStored || (Joint.CopiesThroughMemory && From.Where != To.Where));
}

/// What the moves on a link cost. Free while either end is unplaced.
inline Cost costOfLink(const Link &Joint, Place From, Place To) {
  if (From == To || !From.isPlaced() || !To.isPlaced())
    return 0;
  Cost Total = storesOn(Joint, From, To) ? static_cast<Cost>(Joint.Store) : 0;
  // Inside an instruction the places differ only between two steps of an edit.
  if (From.Where != To.Where && To.isRegister() && !Joint.isInsideInstruction())
    Total += static_cast<Cost>(From.isRegister() ? Joint.Copy : Joint.Reload);
  return Total;
}

} // namespace dlhybrid

#endif
