#ifndef DLHYBRID_LIB_CODEGEN_DRIVER_WORKBENCH_H
#define DLHYBRID_LIB_CODEGEN_DRIVER_WORKBENCH_H

#include "Function/Folding.h"

#include "dlhybrid/Allocator/Solver.h"
#include "dlhybrid/CodeGen/PassSettings.h"
#include "dlhybrid/Support/MachinePass.h"

namespace dlhybrid {

/// What the passes that allocate keep from one function to the next.
struct Workbench : PassState<Workbench> {
  Allocation solve(const Problem &Task, const PassSettings &Settings,
                   llvm::raw_ostream *Trace);

  RegisterFileCache RegisterFiles;
  FoldOracle Folds;

private:
  llvm::DenseMap<const Model *, Solver> Engines;
};

} // namespace dlhybrid

#endif
