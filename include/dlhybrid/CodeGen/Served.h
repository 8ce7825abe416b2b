#ifndef DLHYBRID_CODEGEN_SERVED_H
#define DLHYBRID_CODEGEN_SERVED_H

#include "llvm/IR/Function.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/raw_ostream.h"

namespace dlhybrid {

/// Marks a function that is left to LLVM's allocator, and holds the reason. It
/// travels in bitcode, so the choice survives LTO. The plugin has set it before
/// the first pass of code generation.
constexpr llvm::StringLiteral SkipAttribute = "dlhybrid-skip";

/// Whether DLHybrid allocates this function, on a target that it serves. None
/// of our passes may change a function that it does not, since that must get
/// exactly greedy's code.
inline bool isServed(const llvm::Function &F) {
  return !F.isDeclaration() && !F.hasFnAttribute(SkipAttribute);
}

/// Holds "true" if the compiler or the linker was given -dlhybrid-verify.
constexpr llvm::StringLiteral VerifyAttribute = "dlhybrid-verify";

/// The checker's passes are in every pipeline, since it is built before the
/// bitcode is read. They leave other functions alone.
inline bool isToBeVerified(const llvm::Function &F) {
  return F.getFnAttribute(VerifyAttribute).getValueAsString() == "true" &&
         isServed(F);
}

/// Marks a function that -dlhybrid-trace names.
constexpr llvm::StringLiteral TraceAttribute = "dlhybrid-trace";

/// Where a pass prints its decisions on this function, or null.
inline llvm::raw_ostream *traceOf(const llvm::Function &F) {
  return F.hasFnAttribute(TraceAttribute) ? &llvm::errs() : nullptr;
}

} // namespace dlhybrid

#endif
