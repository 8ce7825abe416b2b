// A spill slot may lie on the bytes of a stack argument. It then starts out
// with that argument, and nothing else may count on those bytes.
#ifndef DLHYBRID_LIB_CHECKER_VALUES_ARGUMENTSLOTS_H
#define DLHYBRID_LIB_CHECKER_VALUES_ARGUMENTSLOTS_H

#include "Facts/Snapshot.h"
#include "llvm/Support/Error.h"

namespace dlhybrid::checker {

/// The spill slots in use among the caller's bytes.
llvm::SmallVector<int, 2> findArgumentSlots(const llvm::MachineFunction &MF,
                                            const Snapshot &Before);

/// The original constant that loads just the bytes of \p Slot, or null.
const llvm::MachineInstr *findLoadOfArgument(const llvm::MachineFunction &MF,
                                             const Snapshot &Before, int Slot);

/// Fails if the emitted code could reach those bytes in another way.
llvm::Error checkSoleUse(const llvm::MachineFunction &MF, int Slot);

} // namespace dlhybrid::checker

#endif
