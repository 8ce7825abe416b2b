#ifndef DLHYBRID_LIB_CODEGEN_REMARKS_REMARKS_H
#define DLHYBRID_LIB_CODEGEN_REMARKS_REMARKS_H

#include "Extract/Extraction.h"

#include "dlhybrid/Allocator/Allocator.h"

namespace llvm {
class MachineOptimizationRemarkEmitter;
} // namespace llvm

namespace dlhybrid {

/// -Rpass-missed=regalloc: spills, reloads and copies, per loop and function.
/// -Rpass-analysis=dlhybrid: the graph, the corrections and the cost.
void emitRemarks(const FunctionContext &Context,
                 llvm::MachineOptimizationRemarkEmitter &Emitter,
                 const Extraction &Source, const Allocation &Outcome);

} // namespace dlhybrid

#endif
