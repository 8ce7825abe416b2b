// The host's choice of an allocator.
#ifndef DLHYBRID_LIB_PLUGIN_HOSTOPTIONS_H
#define DLHYBRID_LIB_PLUGIN_HOSTOPTIONS_H

#include "dlhybrid/Support/HostOption.h"

#include "llvm/CodeGen/RegAllocRegistry.h"

namespace dlhybrid {

using AllocatorConstructor = llvm::RegisterRegAlloc::FunctionPassCtor;

inline auto &regallocOption() {
  return hostOption<
      llvm::cl::opt<AllocatorConstructor, false,
                    llvm::RegisterPassParser<llvm::RegisterRegAlloc>>>(
      "regalloc");
}

/// The value of -regalloc.
inline llvm::StringRef namedAllocator() {
  llvm::RegisterRegAlloc *Entry = llvm::RegisterRegAlloc::getList();
  while (Entry->getCtor() != regallocOption())
    Entry = Entry->getNext();
  return Entry->getName();
}

/// Stops llc if its options ask for the new pass manager.
void refuseNewPassManager();

} // namespace dlhybrid

#endif
