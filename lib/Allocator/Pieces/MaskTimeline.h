#ifndef DLHYBRID_LIB_ALLOCATOR_PIECES_MASKTIMELINE_H
#define DLHYBRID_LIB_ALLOCATOR_PIECES_MASKTIMELINE_H

#include "dlhybrid/Allocator/Problem.h"

namespace dlhybrid {

/// A bit mask for each point, with a quick union over long spans.
class MaskTimeline {
public:
  explicit MaskTimeline(Point Count = 0)
      : Masks(Count), Chunks(Count / ChunkSize + 1) {}

  uint64_t at(Point At) const { return Masks[At]; }

  void add(Span Points, uint64_t Bits) {
    for (Point At = Points.Begin; At < Points.End; ++At)
      Masks[At] |= Bits;
    markStale(Points);
  }

  void remove(Span Points, uint64_t Bits) {
    for (Point At = Points.Begin; At < Points.End; ++At)
      Masks[At] &= ~Bits;
    markStale(Points);
  }

  uint64_t unionOver(Span Points) const {
    // Most spans are this short, and need no loop.
    if (Point Last = Points.End - 1; Last - Points.Begin < 4) {
      Point Twice = Points.Begin + Last;
      return Masks[Points.Begin] | Masks[Twice / 2] | Masks[(Twice + 1) / 2] |
             Masks[Last];
    }
    return unionOverLong(Points);
  }

private:
  static constexpr Point ChunkSize = 32;

  uint64_t unionOverLong(Span Points) const {
    if (Points.End - Points.Begin < 2 * ChunkSize)
      return scan(Points.Begin, Points.End);
    Point First = Points.Begin / ChunkSize + 1, End = Points.End / ChunkSize;
    uint64_t Bits = scan(Points.Begin, First * ChunkSize) |
                    scan(End * ChunkSize, Points.End);
    for (Point Index = First; Index < End; ++Index) {
      Chunk &Summary = Chunks[Index];
      if (Summary.IsStale)
        Summary = {scan(Index * ChunkSize, (Index + 1) * ChunkSize), false};
      Bits |= Summary.Bits;
    }
    return Bits;
  }

  struct Chunk {
    uint64_t Bits = 0;
    bool IsStale = false;
  };

  uint64_t scan(Point Begin, Point End) const {
    uint64_t Bits = 0;
    for (Point At = Begin; At < End; ++At)
      Bits |= Masks[At];
    return Bits;
  }

  // A chunk that the span only reaches into changes as well.
  void markStale(Span Points) {
    for (Point Index = Points.Begin / ChunkSize; Index * ChunkSize < Points.End;
         ++Index)
      Chunks[Index].IsStale = true;
  }

  std::vector<uint64_t> Masks;
  mutable std::vector<Chunk> Chunks;
};

} // namespace dlhybrid

#endif
