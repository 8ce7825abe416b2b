// Decides which functions are left to LLVM's allocator, and marks them so that
// isServed says no.
#ifndef DLHYBRID_LIB_PLUGIN_OPTOUTS_H
#define DLHYBRID_LIB_PLUGIN_OPTOUTS_H

#include "llvm/ADT/StringRef.h"

namespace llvm {
class Function;
class Module;
class Triple;
} // namespace llvm

namespace dlhybrid {

/// Reason completes "left to LLVM's allocator by". The first one stays.
void markSkipped(llvm::Function &F, llvm::StringRef Reason);
void markAllSkipped(llvm::Module &Unit, llvm::StringRef Reason);

/// Marks the functions that are annotated, or that -dlhybrid-skip names.
void markOptOuts(llvm::Module &Unit);

/// Warns if the target is not ours. The marks that it leaves keep a linker from
/// saying so again.
void warnOfOtherTarget(llvm::Module &Unit, const llvm::Triple &Target);

/// -Rpass=dlhybrid: the marked functions, and the patterns that match none.
void remarkOnOptOuts(const llvm::Module &Unit);

} // namespace dlhybrid

#endif
