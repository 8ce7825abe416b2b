// Passes that keep LLVM's later ones from spoiling a right allocation.
#ifndef DLHYBRID_CODEGEN_SAFEGUARDS_H
#define DLHYBRID_CODEGEN_SAFEGUARDS_H

namespace llvm {
class TargetPassConfig;
} // namespace llvm

namespace dlhybrid {

/// Adds the pass that copies a tuple member by member, where LLVM has no copy
/// for it. Add it before the checker.
void addTupleCopyPass(llvm::TargetPassConfig &Config);

/// Adds the pass that keeps a reload from being deleted as if only a fake use
/// read it.
void addReloadKeepingPass(llvm::TargetPassConfig &Config);

} // namespace dlhybrid

#endif
