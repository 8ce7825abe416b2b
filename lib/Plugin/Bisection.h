// The plugin's half of dlhybrid-bisect. Without -dlhybrid-bisect it does
// nothing.
#ifndef DLHYBRID_LIB_PLUGIN_BISECTION_H
#define DLHYBRID_LIB_PLUGIN_BISECTION_H

namespace llvm {
class Module;
} // namespace llvm

namespace dlhybrid {

/// Lists the served functions, and skips those that this step does not allow.
void applyBisectionStep(llvm::Module &Unit);

} // namespace dlhybrid

#endif
