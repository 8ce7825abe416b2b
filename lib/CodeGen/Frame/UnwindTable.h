// Writes the unwind table of a placed frame from the final code. LLVM's own
// directives assume one prologue, and later passes move code away from them.
#ifndef DLHYBRID_LIB_CODEGEN_FRAME_UNWINDTABLE_H
#define DLHYBRID_LIB_CODEGEN_FRAME_UNWINDTABLE_H

#include "Frame/FrameStates.h"

namespace dlhybrid {

/// Replaces every directive, so that the table is right at each instruction.
void writeUnwindTable(llvm::MachineFunction &MF, const FrameStates &States);

} // namespace dlhybrid

#endif
