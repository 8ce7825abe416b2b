#ifndef DLHYBRID_LIB_PLUGIN_CACHETAG_H
#define DLHYBRID_LIB_PLUGIN_CACHETAG_H

namespace llvm {
class Module;
} // namespace llvm

namespace dlhybrid {

/// ThinLTO's cache goes by the bitcode. So this puts there a hash of what else
/// decides the code: the plugin, the models, the cache key and the step of a
/// bisection.
void tagForCaches(llvm::Module &Unit);

} // namespace dlhybrid

#endif
