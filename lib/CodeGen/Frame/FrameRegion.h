#ifndef DLHYBRID_LIB_CODEGEN_FRAME_FRAMEREGION_H
#define DLHYBRID_LIB_CODEGEN_FRAME_FRAMEREGION_H

#include "llvm/ADT/BitVector.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"

namespace dlhybrid {

/// The numbers of the blocks of an allocated function that are to run with the
/// frame, or nothing if the frame is best left to LLVM.
std::optional<llvm::BitVector>
chooseFrameRegion(llvm::MachineFunction &MF,
                  const llvm::MachineBlockFrequencyInfo &Frequencies);

/// Whether To is reached through a jump table that ends From.
bool jumpsThroughTable(const llvm::MachineBasicBlock &From,
                       const llvm::MachineBasicBlock &To);

} // namespace dlhybrid

#endif
