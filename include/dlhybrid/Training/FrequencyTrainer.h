// Trains the network that predicts frequencies.
#ifndef DLHYBRID_TRAINING_FREQUENCYTRAINER_H
#define DLHYBRID_TRAINING_FREQUENCYTRAINER_H

#include "dlhybrid/Model/Network.h"

#include "llvm/Support/Error.h"

#include <optional>

namespace dlhybrid {

struct FrequencyTrainingOptions {
  /// Each program is a file of bitcode, or a folder of them.
  std::vector<std::string> Programs;
  /// Without any, a fifth of the functions is held out.
  std::vector<std::string> Validation;
  /// The counts for modules that have none. May be empty.
  std::string Profile;
  /// The TorchScript file. The exported weights go beside it.
  std::string Output;
  /// Empty for the built-in model.
  std::string Start;
  bool FromScratch = false;
  unsigned Width = 16, HeadWidth = 64;
  bool Recurrent = true;
  /// The default depends on FromScratch.
  std::optional<unsigned> Passes;
  uint64_t Seed = 1;
};

/// Writes the model, and says on Report whether it is better than its start.
llvm::Error trainFrequencyModel(const FrequencyTrainingOptions &Options,
                                llvm::raw_ostream &Report);

} // namespace dlhybrid

#endif
