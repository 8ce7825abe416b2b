#ifndef DLHYBRID_LIB_CODEGEN_EMIT_SLOTRANGES_H
#define DLHYBRID_LIB_CODEGEN_EMIT_SLOTRANGES_H

#include "Function/FunctionContext.h"

namespace dlhybrid {

/// A slot starts with the whole live range of its value. This takes out the
/// parts of blocks in which nothing will read it, so that LLVM can give the
/// bytes to another slot there.
void trimSlotRanges(const FunctionContext &Context);

} // namespace dlhybrid

#endif
