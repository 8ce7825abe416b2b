#ifndef DLHYBRID_LIB_CODEGEN_EXTRACT_COMMUTATION_H
#define DLHYBRID_LIB_CODEGEN_EXTRACT_COMMUTATION_H

#include "Function/FunctionContext.h"

namespace dlhybrid {

/// A wide multiplication takes one factor in a fixed register. Makes that the
/// factor that is more likely to be there without a copy.
void commuteFixedInputs(const FunctionContext &Context);

} // namespace dlhybrid

#endif
