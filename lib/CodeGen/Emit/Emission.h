#ifndef DLHYBRID_LIB_CODEGEN_EMIT_EMISSION_H
#define DLHYBRID_LIB_CODEGEN_EMIT_EMISSION_H

#include "Extract/Extraction.h"

#include "dlhybrid/Allocator/Plan.h"

namespace dlhybrid {

/// Edits the code as the plan says, and fills in the VirtRegMap for LLVM's
/// rewriter.
///
/// If folds or rebuilds that the plan counts on prove impossible, it tells
/// Oracle or Stored, leaves the code as good as it found it, and returns false.
bool emitPlan(const FunctionContext &Context, Extraction &Source,
              const Plan &Chosen, FoldOracle &Oracle, RefusedInputs &Stored);

} // namespace dlhybrid

#endif
