// A symbolic checker for register allocation. It compares the machine code
// before and after allocation, and knows nothing else about the allocator.
#ifndef DLHYBRID_CHECKER_CHECKER_H
#define DLHYBRID_CHECKER_CHECKER_H

namespace llvm {
class TargetPassConfig;
} // namespace llvm

namespace dlhybrid {

/// Has each function that isToBeVerified checked once its virtual registers are
/// rewritten: every use must read the value that it read before allocation, or
/// the compilation gets an error. Call it before the pipeline is built.
void addCheckerPasses(llvm::TargetPassConfig &Config);

} // namespace dlhybrid

#endif
