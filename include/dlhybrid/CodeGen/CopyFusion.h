#ifndef DLHYBRID_CODEGEN_COPYFUSION_H
#define DLHYBRID_CODEGEN_COPYFUSION_H

namespace llvm {
class TargetPassConfig;
} // namespace llvm

namespace dlhybrid {

/// Adds the pass that lets a two-address instruction do the work of a copy next
/// to it. Add it before the checker, which then proves its edits too.
void addCopyFusionPass(llvm::TargetPassConfig &Config);

} // namespace dlhybrid

#endif
