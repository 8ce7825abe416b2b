// LLVM merges the equal ends of two blocks. If both lead to the same block, or
// both return, they have the same frame, and so have their equal ends. Blocks
// that lead nowhere, such as two traps, need not. So each of those ends in a
// mark that differs where the frames do.
#ifndef DLHYBRID_LIB_CODEGEN_FRAME_DEADENDS_H
#define DLHYBRID_LIB_CODEGEN_FRAME_DEADENDS_H

#include "Frame/FrameStates.h"
#include "Function/Eligibility.h"

namespace dlhybrid {

/// No dead end may have a terminator.
void markDeadEnds(llvm::MachineFunction &MF, const FrameStates &States);
void unmarkDeadEnds(llvm::MachineFunction &MF);

} // namespace dlhybrid

#endif
