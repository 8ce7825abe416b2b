// Trained models, and how to load one.
#ifndef DLHYBRID_MODEL_MODEL_H
#define DLHYBRID_MODEL_MODEL_H

#include "dlhybrid/Model/Scorer.h"

#include "llvm/Support/Error.h"

#include <memory>

namespace dlhybrid {

class GraphColorer;

/// Offers either scorers or, if it is of the paper's kind, a graph colourer;
/// the other is null. Threads may share a model. It must outlive its scorers.
class Model {
public:
  virtual ~Model() = default;

  virtual std::unique_ptr<Scorer> createScorer() const { return nullptr; }
  /// Null leaves the search's mutations to the hand-written rule.
  virtual std::unique_ptr<Scorer> createGuide() const { return nullptr; }
  virtual const GraphColorer *graphColorer() const { return nullptr; }
};

/// The weights of models/allocator.pt, run by the kernel.
const Model &builtinModel();

/// Loads exported weights, which the kernel runs, or TorchScript, for which it
/// loads libtorch. The file's contents decide, not its name.
llvm::Expected<std::unique_ptr<Model>> loadModel(llvm::StringRef Path);

} // namespace dlhybrid

#endif
