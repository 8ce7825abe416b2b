// Turns a build's own compile commands into flags for our runs of clang.
#ifndef DLHYBRID_COMPARE_COMPILECOMMAND_H
#define DLHYBRID_COMPARE_COMPILECOMMAND_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <string>
#include <vector>

namespace dlhybrid {

using Arguments = std::vector<std::string>;

/// Splits a command at blanks, with a POSIX shell's quoting and no expansion.
llvm::Expected<Arguments> splitCommand(llvm::StringRef Command);

/// Replaces the launchers and the compiler at the start of a command with the
/// flags that the compiler's name implies, such as a cross compiler's target.
Arguments replaceCompiler(llvm::ArrayRef<std::string> Command);

/// Drops the flags that write into the build's folders, stop short of machine
/// code, or choose the allocator.
Arguments keepCodeFlags(llvm::ArrayRef<std::string> Flags);

/// The options among Flags that shape DLHybrid's code.
Arguments findOurOptions(llvm::ArrayRef<std::string> Flags);

/// Whether the last -O flag turns optimisation on.
bool optimizes(llvm::ArrayRef<std::string> Flags);

} // namespace dlhybrid

#endif
