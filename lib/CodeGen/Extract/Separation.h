#ifndef DLHYBRID_LIB_CODEGEN_EXTRACT_SEPARATION_H
#define DLHYBRID_LIB_CODEGEN_EXTRACT_SEPARATION_H

#include "Function/FunctionContext.h"

namespace dlhybrid {

/// Where a register holds a constant or a stack argument for a long while and
/// something else afterwards, gives the first a register of its own, so that
/// it can be rematerialized. A copy joins the two.
void separateConstants(const FunctionContext &Context);

} // namespace dlhybrid

#endif
