#ifndef DLHYBRID_LIB_ALLOCATOR_PIECES_FRAMEREGION_H
#define DLHYBRID_LIB_ALLOCATOR_PIECES_FRAMEREGION_H

#include "dlhybrid/Allocator/Problem.h"

#include <optional>

namespace dlhybrid {

/// The blocks between the prologue and the epilogue. Only they may use spill
/// slots and callee-saved registers.
struct FrameRegion {
  BlockId Prologue = 0;
  /// How often the prologue runs.
  float Frequency = 1;
  /// Empty when the region is the whole function.
  std::vector<bool> Blocks;
  /// How many prologues the code has, and about how many epilogues.
  unsigned Copies = 1;

  Expense withAllCopies(Expense Code) const {
    Code.Bytes *= Copies;
    return Code;
  }
  bool contains(BlockId Id) const { return Blocks.empty() || Blocks[Id]; }
  bool holds(const Problem &Input, Position At) const;
};

/// The smaller region that the frame will get if the allocation keeps out of
/// its way, if there is one. A frame that is placed freely may have many parts.
std::optional<FrameRegion> findShrinkWrappedRegion(const Problem &Input);

} // namespace dlhybrid

#endif
