// The options of the program that loaded us.
#ifndef DLHYBRID_LIB_PLUGIN_HOSTOPTIONS_H
#define DLHYBRID_LIB_PLUGIN_HOSTOPTIONS_H

#include "llvm/CodeGen/RegAllocRegistry.h"
#include "llvm/Support/CommandLine.h"

namespace dlhybrid {

/// Null if the host lacks the option.
template <typename Option> Option *hostOption(llvm::StringRef Name) {
  return static_cast<Option *>(llvm::cl::getRegisteredOptions().lookup(Name));
}

using AllocatorConstructor = llvm::RegisterRegAlloc::FunctionPassCtor;

inline auto &regallocOption() {
  return *hostOption<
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

} // namespace dlhybrid

#endif
