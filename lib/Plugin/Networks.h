// The models that the options choose. Each is loaded once, for all threads.
#ifndef DLHYBRID_LIB_PLUGIN_NETWORKS_H
#define DLHYBRID_LIB_PLUGIN_NETWORKS_H

#include "dlhybrid/Model/Model.h"

#include <functional>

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

/// An empty Path means the built-in model. A bad file ends the process.
ColorChoice chooseColors(PredictorKind Kind, llvm::StringRef Path);
FrequencyChoice chooseFrequencies(FrequencySource Source, llvm::StringRef Path);

} // namespace dlhybrid

#endif
