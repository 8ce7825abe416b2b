// A slot is addressed through the stack, frame or base pointer.
// __builtin_longjmp loads those of another function, and the block at which it
// arrives has still to load its base pointer.
#ifndef DLHYBRID_LIB_CHECKER_VALUES_FRAMEREACH_H
#define DLHYBRID_LIB_CHECKER_VALUES_FRAMEREACH_H

#include "Facts/Snapshot.h"
#include "llvm/Support/Error.h"

namespace dlhybrid::checker {

/// Fails if \p MBB names a spill slot while the frame is out of reach.
llvm::Error checkFrameReach(const llvm::MachineBasicBlock &MBB,
                            const Snapshot &Before);

} // namespace dlhybrid::checker

#endif
