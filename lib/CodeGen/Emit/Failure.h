#ifndef DLHYBRID_LIB_CODEGEN_EMIT_FAILURE_H
#define DLHYBRID_LIB_CODEGEN_EMIT_FAILURE_H

#include "Function/Numbering.h"

namespace dlhybrid {

/// Reports, once per function, an instruction that needs more registers than
/// there are. Then takes its operands out of the problem, so that the rest can
/// be allocated and the compiler can go on to find further errors.
void abandonInstruction(const FunctionContext &Context,
                        const Numbering::Site &Here);

} // namespace dlhybrid

#endif
