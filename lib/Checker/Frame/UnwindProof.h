// Reads the CFI directives as an unwinder does, in the order of their addresses
// and with no regard to branches, and compares them with the true state.
#ifndef DLHYBRID_LIB_CHECKER_FRAME_UNWINDPROOF_H
#define DLHYBRID_LIB_CHECKER_FRAME_UNWINDPROOF_H

#include "Frame/FrameFlow.h"

namespace dlhybrid::checker {

/// Fails unless the rules at each instruction give the CFA, the caller's
/// registers and return address, and a landing pad's stack pointer.
llvm::Error proveUnwindTable(const FrameFlow &Flow);

} // namespace dlhybrid::checker

#endif
