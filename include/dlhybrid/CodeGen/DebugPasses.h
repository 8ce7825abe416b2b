#ifndef DLHYBRID_CODEGEN_DEBUGPASSES_H
#define DLHYBRID_CODEGEN_DEBUGPASSES_H

namespace llvm {
class Function;
class TargetPassConfig;
} // namespace llvm

namespace dlhybrid {

/// Adds the passes that keep variables visible through the allocator's splits.
void addDebugValuePasses(llvm::TargetPassConfig &Config);

/// Adds the pass that finds variables' names, for remarks and for dumps.
void addSourceNamePass(llvm::TargetPassConfig &Config,
                       bool (*IsDumped)(const llvm::Function &));

} // namespace dlhybrid

#endif
