#ifndef DLHYBRID_LIB_CODEGEN_FUNCTION_FRAMENEEDS_H
#define DLHYBRID_LIB_CODEGEN_FUNCTION_FRAMENEEDS_H

#include "llvm/ADT/BitVector.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace dlhybrid {

/// The numbers of the blocks that cannot run without the frame: they call, or
/// use the stack or a callee-saved register, or something must survive in one
/// of those. It works before allocation and after it.
llvm::BitVector findBlocksThatNeedFrame(const llvm::MachineFunction &MF);

/// Those that LLVM's shrink-wrapping will take to need it, whatever the
/// allocation.
llvm::BitVector findBlocksThatLLVMFrames(const llvm::MachineFunction &MF);

/// Whether a local may still be in use once this block has run.
bool usesLocalAfter(const llvm::MachineBasicBlock &Last);

} // namespace dlhybrid

#endif
