#ifndef DLHYBRID_CODEGEN_ALLOCATORPASS_H
#define DLHYBRID_CODEGEN_ALLOCATORPASS_H

#include "dlhybrid/Allocator/Allocator.h"

#include <string>

namespace llvm {
class Function;
class FunctionPass;
class Triple;
} // namespace llvm

namespace dlhybrid {

class Model;

struct PassSettings {
  unsigned Effort = DefaultEffort;
  /// Null for the heuristic.
  const Model *Predictor = nullptr;
  /// Where to write each function's problem; empty for nowhere.
  std::string DumpFolder;
  /// Whether to keep every value in memory.
  bool Simplest = false;
};

/// The register allocator. Passes on many threads may call SettingsOf at once.
llvm::FunctionPass *
    createAllocatorPass(PassSettings (*SettingsOf)(const llvm::Function &));

bool isSupportedTarget(const llvm::Triple &Target);

} // namespace dlhybrid

#endif
