// LLVM may call a load invariant that is not: a merged load is described by its
// first part alone.
#ifndef DLHYBRID_LIB_CHECKER_FACTS_STEADYMEMORY_H
#define DLHYBRID_LIB_CHECKER_FACTS_STEADYMEMORY_H

#include "llvm/CodeGen/MachineInstr.h"

namespace dlhybrid::checker {

/// Whether \p MI reads a byte that can change, whatever LLVM says of it.
bool readsChangingMemory(const llvm::MachineInstr &MI);

} // namespace dlhybrid::checker

#endif
