#include "Placement/Occupancy.h"

using namespace dlhybrid;

Occupancy::Occupancy(unsigned LaneCount, Point PointCount)
    : LaneCount(LaneCount), WordCount(llvm::divideCeil(PointCount, WordBits)),
      Groups(llvm::divideCeil(LaneCount, LanesPerGroup) * WordCount),
      Holders(new PieceId[LaneCount * WordCount * WordBits]) {}

bool Occupancy::operator==(const Occupancy &Other) const {
  for (size_t Index = 0; Index < WordCount; ++Index)
    for (unsigned Lane = 0; Lane < LaneCount; ++Lane) {
      size_t At = groupOf(Index, Lane);
      Word Starts = Groups[At].Starts[Lane % LanesPerGroup];
      if (busyAt(Index, Lane) != Other.busyAt(Index, Lane) ||
          Starts != Other.Groups[At].Starts[Lane % LanesPerGroup])
        return false;
      for (unsigned Bit : BitsOf(Starts))
        if (size_t Slot = slotOf(Index, Bit, Lane);
            Holders[Slot] != Other.Holders[Slot])
          return false;
    }
  return true;
}
