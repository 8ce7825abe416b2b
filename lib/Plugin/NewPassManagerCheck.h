// The new pass manager's code generator has no place for a plugin's allocator,
// and would silently use greedy. Only llc offers it.
#ifndef DLHYBRID_LIB_PLUGIN_NEWPASSMANAGERCHECK_H
#define DLHYBRID_LIB_PLUGIN_NEWPASSMANAGERCHECK_H

namespace dlhybrid {

/// Stops llc if its options ask for the new pass manager.
void refuseNewPassManager();

} // namespace dlhybrid

#endif
