#ifndef DLHYBRID_CODEGEN_PLACEDFRAME_H
#define DLHYBRID_CODEGEN_PLACEDFRAME_H

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/Function.h"

namespace dlhybrid {

/// An attribute, since the outliner may have all functions wait between two
/// passes.
constexpr llvm::StringLiteral PlacedFrameAttribute = "dlhybrid-placed-frame";

/// Whether DLHybrid, and not LLVM, chose where the prologues are. It is known
/// from the pass after LLVM's prologue inserter on.
inline bool hasPlacedFrame(const llvm::MachineFunction &MF) {
  return MF.getFunction().hasFnAttribute(PlacedFrameAttribute);
}

} // namespace dlhybrid

#endif
