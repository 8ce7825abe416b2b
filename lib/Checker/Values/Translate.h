// Walks the code before and after allocation side by side, and writes the
// program that the prover runs.
#ifndef DLHYBRID_LIB_CHECKER_VALUES_TRANSLATE_H
#define DLHYBRID_LIB_CHECKER_VALUES_TRANSLATE_H

#include "Values/Cells.h"
#include "llvm/CodeGen/LiveStacks.h"
#include "llvm/Support/Error.h"

namespace dlhybrid::checker {

/// Fails on a change to the code that allocation has no right to make.
llvm::Error translate(llvm::MachineFunction &MF, const Snapshot &Before,
                      const llvm::SlotIndexes &Indexes,
                      const llvm::LiveStacks *Stacks, Cells &Map, Program &P);

} // namespace dlhybrid::checker

#endif
