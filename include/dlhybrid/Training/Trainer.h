// Trains the allocator's model on dumped problems, and the frequency model on
// profiled bitcode.
#ifndef DLHYBRID_TRAINING_TRAINER_H
#define DLHYBRID_TRAINING_TRAINER_H

#include "dlhybrid/Training/Teacher.h"

#include "llvm/Support/Error.h"

#include <optional>
#include <string>

namespace dlhybrid {

struct TrainingOptions {
  /// Each is one program: a dump or a file of bitcode, or a folder of them.
  std::vector<std::string> Programs;
  /// Programs to judge by. Without any, some functions are held out.
  std::vector<std::string> Validation;
  /// The TorchScript module. The weights and the checkpoint go beside it.
  std::string Output;

  /// The model to start from, if not the shipped one.
  std::string Start;
  /// Starts from a new network instead.
  bool FromScratch = false;
  /// Each model has its own defaults.
  std::optional<unsigned> Width, HeadWidth, Epochs;
  bool Recurrent = true;
  uint64_t Seed = 1;

  // For the allocator's model.
  Teacher FirstTeacher = Teacher::Heuristic;
  /// Otherwise the model leaves the search's moves to the hand-written rule.
  bool WithGuide = true;
  /// The nodes walked in a round. Time and memory follow this, not the number
  /// of dumps.
  unsigned NodesPerRound = 60000;

  /// For the frequency model: the counts for modules that have none, or "".
  std::string Profile;
};

/// Trains, or resumes, and reports to Out. The result does not depend on the
/// number of threads or on interruptions.
llvm::Error trainAllocatorModel(const TrainingOptions &Options,
                                llvm::raw_ostream &Out);

/// Writes the model, and says on Report whether it is better than its start.
llvm::Error trainFrequencyModel(const TrainingOptions &Options,
                                llvm::raw_ostream &Report);

} // namespace dlhybrid

#endif
