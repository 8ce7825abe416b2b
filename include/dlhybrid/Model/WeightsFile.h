// Exported weights: the file format that the kernel runs.
#ifndef DLHYBRID_MODEL_WEIGHTSFILE_H
#define DLHYBRID_MODEL_WEIGHTSFILE_H

#include "dlhybrid/Model/BranchScorer.h"
#include "dlhybrid/Model/Network.h"

#include "llvm/Support/Error.h"

namespace dlhybrid {

constexpr FeatureSchema schemaOf(ModelRole Role) {
  return Role == ModelRole::Colors ? ColorSchema : BranchSchema;
}

/// Whether Bytes starts as exported weights do, even if it is cut short.
bool looksLikeWeights(llvm::StringRef Bytes);

/// Whether such weights are for a network that predicts frequencies.
bool areFrequencyWeights(llvm::StringRef Bytes);

/// Path only names the file in errors.
llvm::Expected<Network> parseWeights(llvm::StringRef Path,
                                     llvm::StringRef Bytes,
                                     const FeatureSchema &Schema = ColorSchema);

std::string serializeWeights(const Network &Net,
                             const FeatureSchema &Schema = ColorSchema);

/// The cause, for an error, when Shape does not fit Schema.
std::string describeExcess(const NetworkShape &Shape,
                           const FeatureSchema &Schema);

/// A copy of the network behind builtinModel().
Network builtinNetwork(ModelRole Role = ModelRole::Colors);

} // namespace dlhybrid

#endif
