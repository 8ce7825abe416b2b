#ifndef DLHYBRID_LIB_PLUGIN_STAMP_H
#define DLHYBRID_LIB_PLUGIN_STAMP_H

namespace llvm {
class Module;
} // namespace llvm

namespace dlhybrid {

/// If any function is served, names our version and the models beside the
/// compiler's own name: in ELF's .comment section, which linkers merge. The
/// text holds no path and no time.
void stampModule(llvm::Module &Unit);

/// Whether the compiler names itself, as it does unless given -fno-ident.
bool hasCompilerStamp(const llvm::Module &Unit);

} // namespace dlhybrid

#endif
