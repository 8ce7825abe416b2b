// The passes that keep variables' locations true.
#ifndef DLHYBRID_LIB_CODEGEN_DEBUG_DEBUGVALUES_H
#define DLHYBRID_LIB_CODEGEN_DEBUG_DEBUGVALUES_H

#include "dlhybrid/CodeGen/Passes.h"
#include "dlhybrid/CodeGen/Served.h"
#include "dlhybrid/Support/MachinePass.h"

#include "llvm/CodeGen/MachineFunction.h"

namespace dlhybrid {

inline bool hasDebugInfo(const llvm::MachineFunction &MF) {
  return MF.getFunction().getSubprogram() && isServed(MF.getFunction());
}

/// Whether variables are tied to registers. On x86-64 they are tied to
/// instructions, and LLVM follows those values through any allocation.
inline bool usesDebugValues(const llvm::MachineFunction &MF) {
  return hasDebugInfo(MF) && !MF.useDebugInstrRef();
}

} // namespace dlhybrid

#endif
