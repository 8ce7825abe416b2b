// Trained models, and how to load one.
#ifndef DLHYBRID_MODEL_MODEL_H
#define DLHYBRID_MODEL_MODEL_H

#include "dlhybrid/Model/BranchScorer.h"

#include "llvm/Support/Error.h"

#include <memory>

namespace dlhybrid {

class GraphColorer;

/// Offers scorers, or a graph colourer if it is of the paper's kind, or branch
/// scorers if it predicts frequencies; the others are null. Threads may share a
/// model. It must outlive its scorers.
class Model {
public:
  virtual ~Model() = default;

  virtual std::unique_ptr<Scorer> createScorer() const { return nullptr; }
  /// Null leaves the search's mutations to the hand-written rule.
  virtual std::unique_ptr<Scorer> createGuide() const { return nullptr; }
  virtual const GraphColorer *graphColorer() const { return nullptr; }
  virtual std::unique_ptr<BranchScorer> createBranchScorer() const {
    return nullptr;
  }
};

/// The weights of models/allocator.pt or frequencies.pt, run by the kernel.
const Model &builtinModel(ModelRole Role = ModelRole::Colors);

/// Loads exported weights, which the kernel runs, or TorchScript, for which it
/// loads libtorch. The file's contents decide, not its name. It refuses a model
/// of another role.
llvm::Expected<std::unique_ptr<Model>>
loadModel(llvm::StringRef Path, ModelRole Role = ModelRole::Colors);
/// The same for a file's contents. Path only names it in errors.
llvm::Expected<std::unique_ptr<Model>>
parseModel(llvm::StringRef Path, llvm::StringRef Bytes, ModelRole Role);

} // namespace dlhybrid

#endif
