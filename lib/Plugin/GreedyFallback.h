#ifndef DLHYBRID_LIB_PLUGIN_GREEDYFALLBACK_H
#define DLHYBRID_LIB_PLUGIN_GREEDYFALLBACK_H

namespace llvm {
class FunctionPass;
} // namespace llvm

namespace dlhybrid {

/// An allocator that runs Ours, which it takes over, on the functions that are
/// served, and LLVM's greedy allocator on the others.
llvm::FunctionPass *withGreedyFallback(llvm::FunctionPass *Ours);

} // namespace dlhybrid

#endif
