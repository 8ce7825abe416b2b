#ifndef DLHYBRID_LIB_ALLOCATOR_SEARCH_FULLBLOCKS_H
#define DLHYBRID_LIB_ALLOCATOR_SEARCH_FULLBLOCKS_H

#include "Placement/Placer.h"

namespace dlhybrid {

/// A long block in which the values of one bank are stored or reloaded.
struct FullBlock {
  Span Points;
  unsigned Bank;
  /// Those values, the dearest to spill first.
  llvm::SmallVector<ValueId, 16> Spilled;

  /// Appends the pieces of a value that reach into the block, and unplaces
  /// them.
  void rip(Assignment &State, ValueId Id,
           llvm::SmallVectorImpl<PieceId> &Ripped) const;
};

/// Packs the block's own values anew, end to end.
void repack(Placer &Work, const FullBlock &Block);

/// Has a spilled value and one in a register change roles, where the second
/// would take fewer turns with the others. Returns whether the total fell.
bool changeSharers(Placer &Work, FullBlock &Block);

/// No mutation of one value's zone improves a block whose registers are all
/// taken. So each block that spills for several times LeastGain gets both of
/// the above. The total never rises.
void mendFullBlocks(Placer &Work, Cost LeastGain);

} // namespace dlhybrid

#endif
