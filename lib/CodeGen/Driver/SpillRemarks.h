#ifndef DLHYBRID_LIB_CODEGEN_DRIVER_SPILLREMARKS_H
#define DLHYBRID_LIB_CODEGEN_DRIVER_SPILLREMARKS_H

#include "Extract/Extraction.h"

#include "dlhybrid/Allocator/Plan.h"

#include "llvm/CodeGen/MachineOptimizationRemarkEmitter.h"

namespace dlhybrid {

/// -Rpass-missed=dlhybrid: the costliest spilled variables, their stores and
/// reloads, and the cause. Make it before the plan is emitted, while Source
/// still describes the code.
class SpillRemarks {
public:
  SpillRemarks(llvm::MachineOptimizationRemarkEmitter &Emitter,
               const Extraction &Source, const Plan &Chosen);

  void emit();

private:
  llvm::MachineOptimizationRemarkEmitter &Emitter;
  std::vector<llvm::MachineOptimizationRemarkMissed> Remarks;
};

} // namespace dlhybrid

#endif
