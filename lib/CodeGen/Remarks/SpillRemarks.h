#ifndef DLHYBRID_LIB_CODEGEN_REMARKS_SPILLREMARKS_H
#define DLHYBRID_LIB_CODEGEN_REMARKS_SPILLREMARKS_H

#include "Extract/Extraction.h"

#include "dlhybrid/Allocator/Plan.h"

#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"

namespace dlhybrid {

/// -Rpass-missed=dlhybrid: the costliest spilled variables and the cause, with
/// the details in the YAML record. Make it before the plan is emitted, while
/// Source still describes the code.
class SpillRemarks {
public:
  SpillRemarks(const FunctionContext &Context,
               llvm::MachineOptimizationRemarkEmitter &Emitter,
               const Extraction &Source, const Plan &Chosen);

  void emit();

private:
  llvm::MachineOptimizationRemarkEmitter &Emitter;
  std::vector<llvm::MachineOptimizationRemarkMissed> Remarks;
};

} // namespace dlhybrid

#endif
