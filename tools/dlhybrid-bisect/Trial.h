// One run of the user's script.
#ifndef DLHYBRID_TOOLS_BISECT_TRIAL_H
#define DLHYBRID_TOOLS_BISECT_TRIAL_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"

#include <set>
#include <string>

namespace dlhybrid {

struct Trial {
  bool IsGood = false;
  /// The functions that reached a code generator with the plugin.
  std::set<std::string> Compiled;
  /// The last lines that the script printed.
  std::string Output;
};

/// Runs the command past any compiler cache, with DLHybrid allocating only the
/// Allowed functions.
llvm::Expected<Trial> runTrial(llvm::ArrayRef<std::string> Command,
                               llvm::ArrayRef<std::string> Allowed);

} // namespace dlhybrid

#endif
