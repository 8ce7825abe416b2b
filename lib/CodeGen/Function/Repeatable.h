// Which definitions can run again in another place.
#ifndef DLHYBRID_LIB_CODEGEN_FUNCTION_REPEATABLE_H
#define DLHYBRID_LIB_CODEGEN_FUNCTION_REPEATABLE_H

#include "Function/FunctionContext.h"

namespace dlhybrid {

/// Whether Def does nothing but set Reg, from virtual registers and from memory
/// that cannot change.
bool isPure(const FunctionContext &Context, const llvm::MachineInstr &Def,
            llvm::Register Reg);

/// Whether Def is cheap, and repeating it changes nothing but Reg. It may read
/// virtual registers.
bool isRepeatable(const FunctionContext &Context, const llvm::MachineInstr &Def,
                  llvm::Register Reg);

/// A virtual register that the instruction reads, if there is any.
llvm::Register findInput(const llvm::MachineInstr &MI);

} // namespace dlhybrid

#endif
