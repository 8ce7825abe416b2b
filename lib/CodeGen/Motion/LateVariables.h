#ifndef DLHYBRID_LIB_CODEGEN_MOTION_LATEVARIABLES_H
#define DLHYBRID_LIB_CODEGEN_MOTION_LATEVARIABLES_H

#include "Function/FunctionContext.h"

namespace dlhybrid {

/// The stores that fill a local have sunk from just before OldPlace, if known.
/// Until they run, its variable is in the register that is stored, or nowhere.
void describeLateLocal(const FunctionContext &Context, int Local,
                       llvm::ArrayRef<llvm::MachineInstr *> Stores,
                       llvm::MachineInstr *OldPlace);

} // namespace dlhybrid

#endif
