#ifndef DLHYBRID_CODEGEN_ALLOCATORPASS_H
#define DLHYBRID_CODEGEN_ALLOCATORPASS_H

#include "dlhybrid/CodeGen/PassSettings.h"

namespace llvm {
class Function;
class FunctionPass;
class Triple;
} // namespace llvm

namespace dlhybrid {

/// The register allocator. Passes on many threads may call SettingsOf at once.
llvm::FunctionPass *
    createAllocatorPass(PassSettings (*SettingsOf)(const llvm::Function &));

bool isSupportedTarget(const llvm::Triple &Target);

} // namespace dlhybrid

#endif
