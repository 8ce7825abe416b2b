#ifndef DLHYBRID_LIB_CODEGEN_EXTRACT_ARGUMENTSLOTS_H
#define DLHYBRID_LIB_CODEGEN_EXTRACT_ARGUMENTSLOTS_H

#include "Function/FunctionContext.h"

namespace dlhybrid {

/// The loads of stack arguments whose registers are changed later, and can be
/// spilled to where the arguments came. The callee owns those bytes.
llvm::SmallVector<llvm::MachineInstr *, 2>
findLoadsWithOwnSlot(const FunctionContext &Context);

/// A new spill slot on the bytes that such a load reads.
int createSlotOverArgument(const llvm::MachineInstr &Load,
                           llvm::MachineFrameInfo &Frame);

/// Makes it a reload, since later passes take an argument never to change.
void loadFromSlotInstead(llvm::MachineInstr &Load, int Slot);

} // namespace dlhybrid

#endif
