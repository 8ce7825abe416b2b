// The edits that come before extraction, in their order.
#ifndef DLHYBRID_LIB_CODEGEN_EXTRACT_PREPARATION_H
#define DLHYBRID_LIB_CODEGEN_EXTRACT_PREPARATION_H

#include "Function/FunctionContext.h"

namespace dlhybrid {

/// Where a register holds a constant or a stack argument for a long while and
/// something else afterwards, gives the first a register of its own, so that
/// it can be rematerialized. A copy joins the two.
void separateConstants(const FunctionContext &Context);

/// Lets a value that is copied into an idle part of a tuple live there.
void fillTuples(const FunctionContext &Context);

/// A wide multiplication takes one factor in a fixed register. Makes that the
/// factor that is more likely to be there without a copy.
void commuteFixedInputs(const FunctionContext &Context);

/// Puts a copy between a value and each operand that would tie its hands: one
/// after the last place where it can move, or a register argument of a stack
/// map.
void isolateAwkwardOperands(const FunctionContext &Context);

} // namespace dlhybrid

#endif
