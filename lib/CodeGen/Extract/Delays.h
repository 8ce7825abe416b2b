#ifndef DLHYBRID_LIB_CODEGEN_EXTRACT_DELAYS_H
#define DLHYBRID_LIB_CODEGEN_EXTRACT_DELAYS_H

#include "Extract/Extraction.h"

namespace dlhybrid {

/// Sets Operand::Delay, in all but short blocks.
void addDelays(const FunctionContext &Context, Extraction &Source);

} // namespace dlhybrid

#endif
