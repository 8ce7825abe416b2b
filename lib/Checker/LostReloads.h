// Long after allocation, LLVM deletes the reloads that it thinks only fake uses
// read. It can be wrong.
#ifndef DLHYBRID_LIB_CHECKER_LOSTRELOADS_H
#define DLHYBRID_LIB_CHECKER_LOSTRELOADS_H

namespace llvm {
class TargetPassConfig;
} // namespace llvm

namespace dlhybrid::checker {

void addLostReloadPasses(llvm::TargetPassConfig &Config);

} // namespace dlhybrid::checker

#endif
