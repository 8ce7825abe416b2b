// The models that the options choose. Each is loaded once, for all threads.
#ifndef DLHYBRID_LIB_PLUGIN_NETWORKS_H
#define DLHYBRID_LIB_PLUGIN_NETWORKS_H

#include "dlhybrid/Model/Model.h"

#include <functional>

namespace llvm {
class Module;
} // namespace llvm

namespace dlhybrid {

enum class PredictorKind { Lstm, Heuristic };
enum class FrequencySource { Model, Rules, LLVM };

/// Name is what the stamp in an object file says, such as
/// "model 0123456789abcdef".
struct ColorChoice {
  std::string Name;
  /// Null for the heuristic.
  const Model *Predictor = nullptr;
};

struct FrequencyChoice {
  std::string Name;
  /// Empty to keep LLVM's estimates.
  std::function<std::unique_ptr<BranchScorer>()> CreateScorer;
};

/// Copies the model into the module, so that the link needs no file and the
/// bitcode names no path. Returns what stands for its path from then on.
std::string embedModel(llvm::Module &Unit, llvm::StringRef Path);

/// An empty Path means the built-in model. A bad file ends the process.
ColorChoice chooseColors(PredictorKind Kind, llvm::StringRef Path,
                         const llvm::Module *Unit = nullptr);
FrequencyChoice chooseFrequencies(FrequencySource Source, llvm::StringRef Path,
                                  const llvm::Module *Unit = nullptr);

} // namespace dlhybrid

#endif
