#ifndef DLHYBRID_LIB_PLUGIN_OPTIONS_H
#define DLHYBRID_LIB_PLUGIN_OPTIONS_H

#include "Networks.h"

#include "dlhybrid/CodeGen/AllocatorPass.h"
#include "dlhybrid/Support/FunctionPatterns.h"

namespace llvm {
class Module;
} // namespace llvm

namespace dlhybrid {

/// The options that hold for all that this process compiles.
struct PluginOptions {
  /// Whether -dlhybrid-frequencies was given.
  bool NamesFrequencies = false;
  bool Quiet = false;
  FunctionPatterns Skip, Simplest, Trace;
  std::string BisectionFolder, CacheKey;
  std::vector<std::string> ModelFiles;
};

/// The command line's options, over those of DLHYBRID_OPTIONS. Ends the process
/// with one error if one is wrong. It loads no model, so it suits a compiler
/// that may never generate code.
const PluginOptions &pluginOptions();

/// Under LTO the options may differ between the functions of one module.
struct FunctionOptions {
  PassSettings Pass;
  ColorChoice Colors;
  FrequencyChoice Frequencies;
};

/// Writes the options that were given into attributes of each function, over
/// any that are there. So they reach the linker, whose own options win.
void recordOptions(llvm::Module &Unit, bool IsForLinker);

/// Loads the models on first use, and ends the process if that fails.
FunctionOptions optionsOf(const llvm::Function &F);

/// Loads the models that this process was given, to report a bad one at once.
void loadModels();

} // namespace dlhybrid

#endif
