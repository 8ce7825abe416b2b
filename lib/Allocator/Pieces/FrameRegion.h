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

  bool contains(BlockId Id) const { return Blocks.empty() || Blocks[Id]; }
};

/// The smaller region that shrink-wrapping will choose if the allocation keeps
/// out of its way, if there is one.
std::optional<FrameRegion> findShrinkWrappedRegion(const Problem &Input);

} // namespace dlhybrid

#endif
