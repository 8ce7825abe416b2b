#ifndef DLHYBRID_LIB_CODEGEN_EMIT_EMISSION_H
#define DLHYBRID_LIB_CODEGEN_EMIT_EMISSION_H

#include "Extract/Extraction.h"

#include "dlhybrid/Allocator/Plan.h"

namespace dlhybrid {

/// Edits the code as the plan says, and fills in the VirtRegMap for LLVM's
/// rewriter.
///
/// If the target refuses folds that the plan counts on, it returns those
/// instructions and leaves the code as good as it found it.
llvm::SmallVector<const llvm::MachineInstr *>
emitPlan(const FunctionContext &Context, Extraction &Source,
         const Plan &Chosen);

} // namespace dlhybrid

#endif
