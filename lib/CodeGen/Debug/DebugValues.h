// The passes that keep variables' locations true.
#ifndef DLHYBRID_LIB_CODEGEN_DEBUG_DEBUGVALUES_H
#define DLHYBRID_LIB_CODEGEN_DEBUG_DEBUGVALUES_H

#include "dlhybrid/CodeGen/Served.h"

#include "llvm/CodeGen/MachineFunction.h"

namespace dlhybrid {

/// Whether variables are tied to registers. On x86-64 they are tied to
/// instructions, and LLVM follows those values through any allocation.
inline bool usesDebugValues(const llvm::MachineFunction &MF) {
  const llvm::Function &F = MF.getFunction();
  return F.getSubprogram() && !MF.useDebugInstrRef() && isServed(F);
}

/// In the order in which they run.
extern char &DebugForwardingID, &DebugShieldID, &PinDebugValuesID,
    &PutBackDebugValuesID, &MarkAssignmentsID, &DebugLocationsID;

} // namespace dlhybrid

#endif
