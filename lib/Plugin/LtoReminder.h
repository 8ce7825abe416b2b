// Under LTO the linker allocates registers, and a linker without the plugin
// would silently use greedy. The compiler cannot see the link command. So it
// leaves a tiny function in the bitcode, which makes LLVM warn if it is ever
// compiled. The linker keeps one copy, and with the plugin deletes that too.
#ifndef DLHYBRID_LIB_PLUGIN_LTOREMINDER_H
#define DLHYBRID_LIB_PLUGIN_LTOREMINDER_H

namespace llvm {
class Module;
} // namespace llvm

namespace dlhybrid {

/// Does nothing to a module in which no function is served.
void addLtoReminder(llvm::Module &Unit);

void eraseLtoReminder(llvm::Module &Unit);

} // namespace dlhybrid

#endif
