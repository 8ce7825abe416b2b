// A memory access between an exclusive load and its store may make the store
// fail every time.
#ifndef DLHYBRID_LIB_CHECKER_VALUES_EXCLUSIVEPAIRS_H
#define DLHYBRID_LIB_CHECKER_VALUES_EXCLUSIVEPAIRS_H

#include "Facts/RegisterShapes.h"
#include "Facts/Snapshot.h"
#include "llvm/Support/Error.h"

namespace dlhybrid::checker {

/// Fails if allocation has added such an access, although each value there
/// could have had a register of its own. The original's instructions must have
/// been found in \p MF.
llvm::Error checkExclusivePairs(const llvm::MachineFunction &MF,
                                const Snapshot &Before,
                                const llvm::SlotIndexes &Indexes,
                                const RegisterShapes &Shapes);

} // namespace dlhybrid::checker

#endif
