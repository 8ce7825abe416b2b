#ifndef DLHYBRID_LIB_PLUGIN_OPTIONS_H
#define DLHYBRID_LIB_PLUGIN_OPTIONS_H

#include "dlhybrid/CodeGen/AllocatorPass.h"
#include "dlhybrid/Model/BranchScorer.h"
#include "dlhybrid/Support/FunctionPatterns.h"

namespace dlhybrid {

struct PluginOptions {
  PassSettings Pass;
  /// Makes what predicts branches. Empty to keep LLVM's estimates.
  std::function<std::unique_ptr<BranchScorer>()> CreateBranchScorer;
  /// Whether -dlhybrid-frequencies was given.
  bool NamesFrequencies = false;
  bool Verify = false;
  bool Quiet = false;
  FunctionPatterns Skip, Simplest;
  std::string BisectionFolder;
  /// What the stamp in an object file says of each network, such as
  /// "model 0123456789abcdef".
  std::vector<std::string> ModelNames;
};

/// Ends the process with one error if an option is wrong. It loads no model,
/// so it suits a compiler that may never generate code.
const PluginOptions &optionsWithoutModel();

/// The command line's options, over those of DLHYBRID_OPTIONS. The first call
/// checks them and loads the model, and ends the process if either fails.
const PluginOptions &pluginOptions();

} // namespace dlhybrid

#endif
