#ifndef DLHYBRID_LIB_CODEGEN_FUNCTION_LIVESLOTS_H
#define DLHYBRID_LIB_CODEGEN_FUNCTION_LIVESLOTS_H

#include "llvm/ADT/BitVector.h"
#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace dlhybrid {

inline bool isSpillSlot(int Index, const llvm::MachineFrameInfo &Frame) {
  return Index >= 0 && Frame.isSpillSlotObjectIndex(Index);
}

/// The numbers of the blocks at whose start some spill slot is live.
llvm::BitVector findBlocksWithLiveSlot(const llvm::MachineFunction &MF);

} // namespace dlhybrid

#endif
