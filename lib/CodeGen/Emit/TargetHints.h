// Some instructions are shorter when two of their operands share a register:
// SVE's destructive ones, and APX's with three operands. Only the target knows
// which, and only once the other operands have their registers.
#ifndef DLHYBRID_LIB_CODEGEN_EMIT_TARGETHINTS_H
#define DLHYBRID_LIB_CODEGEN_EMIT_TARGETHINTS_H

#include "Function/FunctionContext.h"

namespace dlhybrid {

bool hasTargetHints(const FunctionContext &Context);

/// Moves registers to where the target would like them, if that costs nothing.
/// They must all be in the LiveRegMatrix.
void followTargetHints(const FunctionContext &Context,
                       llvm::ArrayRef<llvm::Register> Assigned);

} // namespace dlhybrid

#endif
