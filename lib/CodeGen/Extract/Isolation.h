#ifndef DLHYBRID_LIB_CODEGEN_EXTRACT_ISOLATION_H
#define DLHYBRID_LIB_CODEGEN_EXTRACT_ISOLATION_H

#include "Function/FunctionContext.h"

namespace dlhybrid {

/// Puts a copy between a value and each operand that would tie its hands: one
/// after the last place where it can move, or a register argument of a stack
/// map.
void isolateAwkwardOperands(const FunctionContext &Context);

} // namespace dlhybrid

#endif
