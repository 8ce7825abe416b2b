// Who places a function's frame.
#ifndef DLHYBRID_LIB_CODEGEN_FUNCTION_ELIGIBILITY_H
#define DLHYBRID_LIB_CODEGEN_FUNCTION_ELIGIBILITY_H

#include "llvm/CodeGen/MachineFunction.h"

namespace dlhybrid {

inline bool isDeadEnd(const llvm::MachineBasicBlock &MBB) {
  return MBB.succ_empty() && !MBB.isReturnBlock();
}

/// Whether LLVM may move the prologue away from the entry.
bool canShrinkWrap(const llvm::MachineFunction &MF);

/// Whether the prologue and the epilogue may go on any edges. They must be
/// straight code that needs no scratch register, and that DWARF can describe.
/// Spill slots may turn the answer to no, and debug information never does.
bool canPlaceFrameFreely(const llvm::MachineFunction &MF);

/// Whether the function may be split into sections, each with an unwind table
/// of its own.
bool mayGetSections(const llvm::MachineFunction &MF);

} // namespace dlhybrid

#endif
