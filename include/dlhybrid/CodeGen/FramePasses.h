#ifndef DLHYBRID_CODEGEN_FRAMEPASSES_H
#define DLHYBRID_CODEGEN_FRAMEPASSES_H

namespace llvm {
class TargetPassConfig;
} // namespace llvm

namespace dlhybrid {

/// Adds the passes that put prologues and epilogues on the edges where they run
/// least often. Passes that look at finished frames must be added later.
void addFramePasses(llvm::TargetPassConfig &Config);

} // namespace dlhybrid

#endif
