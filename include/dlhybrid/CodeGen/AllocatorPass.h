#ifndef DLHYBRID_CODEGEN_ALLOCATORPASS_H
#define DLHYBRID_CODEGEN_ALLOCATORPASS_H

#include "dlhybrid/Allocator/Allocator.h"
#include "dlhybrid/CodeGen/SupportedTargets.h"

#include "llvm/ADT/StringRef.h"

#include <functional>

namespace llvm {
class FunctionPass;
} // namespace llvm

namespace dlhybrid {

class Model;

struct PassSettings {
  unsigned Effort = DefaultEffort;
  /// Null for the heuristic.
  const Model *Predictor = nullptr;
  /// Where to write each function's problem; empty for nowhere.
  std::string DumpFolder;
  /// Says which functions get the simplest allocation. May be empty.
  std::function<bool(llvm::StringRef)> IsSimplest;
};

/// The register allocator. Passes on many threads may share Settings, which
/// must outlive them.
llvm::FunctionPass *createAllocatorPass(const PassSettings &Settings);

} // namespace dlhybrid

#endif
