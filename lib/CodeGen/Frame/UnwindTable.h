// Keeps the unwind table right at every instruction of a function that has
// several prologues. LLVM's own repair, CFIFixup, knows only one.
#ifndef DLHYBRID_LIB_CODEGEN_FRAME_UNWINDTABLE_H
#define DLHYBRID_LIB_CODEGEN_FRAME_UNWINDTABLE_H

#include "llvm/CodeGen/MachineFunction.h"

namespace dlhybrid {

/// Makes the epilogue that ends Block take back all that Prologue has told the
/// unwinder. Targets leave that out where they expect nothing to follow.
void completeEpilogueRules(llvm::MachineBasicBlock &Block,
                           const llvm::MachineBasicBlock &Prologue);

/// Replaces CFIFixup's directives. Each block then starts with the rules that
/// its predecessors end with, whichever block lies before it.
void repairUnwindTable(llvm::MachineFunction &MF);

} // namespace dlhybrid

#endif
