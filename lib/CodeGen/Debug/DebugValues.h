// Tells debug information where a split value went.
#ifndef DLHYBRID_LIB_CODEGEN_DEBUG_DEBUGVALUES_H
#define DLHYBRID_LIB_CODEGEN_DEBUG_DEBUGVALUES_H

#include "Function/FunctionContext.h"

#include "dlhybrid/CodeGen/Served.h"

namespace dlhybrid {

/// Whether variables are tied to registers. On x86-64 they are tied to
/// instructions, and LLVM follows those values through any allocation.
inline bool usesDebugValues(const llvm::MachineFunction &MF) {
  const llvm::Function &F = MF.getFunction();
  return F.getSubprogram() && !MF.useDebugInstrRef() && isServed(F);
}

/// Passes for before coalescing, before allocation and after the prologue.
extern char &DebugForwardingID, &DebugRepetitionID, &DebugShieldID;

/// Moves the variables in Original, which must still have its interval, to its
/// slot and to its Parts, which must have their physical registers.
void moveDebugValues(const FunctionContext &Context, llvm::Register Original,
                     llvm::ArrayRef<llvm::Register> Parts);

} // namespace dlhybrid

#endif
