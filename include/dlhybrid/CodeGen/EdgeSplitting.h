#ifndef DLHYBRID_CODEGEN_EDGESPLITTING_H
#define DLHYBRID_CODEGEN_EDGESPLITTING_H

namespace llvm {
class TargetPassConfig;
} // namespace llvm

namespace dlhybrid {

/// Adds the pass that gives each unlikely critical edge a block, so that its
/// copies and spill code stay off the likely paths.
void addEdgeSplittingPass(llvm::TargetPassConfig &Config);

} // namespace dlhybrid

#endif
