#ifndef DLHYBRID_LIB_CHECKER_VALUES_SLOTSHARING_H
#define DLHYBRID_LIB_CHECKER_VALUES_SLOTSHARING_H

#include "Values/Effects.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/LiveStacks.h"

namespace dlhybrid::checker {

/// A later pass gives a slot's bytes to another wherever its live range has a
/// hole. So in the blocks that use the slot, a hole destroys what it holds.
class SlotSharing {
public:
  /// \p Stacks is null if nothing will share slots.
  SlotSharing(const llvm::LiveStacks *Stacks, const llvm::SlotIndexes &Indexes,
              Effects &Do)
      : Stacks(Stacks), Indexes(Indexes), Do(Do) {}

  /// Call it before the effects of each emitted instruction.
  void reach(const llvm::MachineInstr &MI);
  void leave(const llvm::MachineBasicBlock &MBB);

private:
  void follow(int Slot, llvm::SlotIndex Begin, llvm::SlotIndex End);

  const llvm::LiveStacks *Stacks;
  const llvm::SlotIndexes &Indexes;
  Effects &Do;
  llvm::SmallMapVector<int, llvm::SlotIndex, 8> LastAccess;
};

} // namespace dlhybrid::checker

#endif
