// Trains the allocator's model on dumped problems.
#ifndef DLHYBRID_TRAINING_TRAINER_H
#define DLHYBRID_TRAINING_TRAINER_H

#include "dlhybrid/Model/Network.h"
#include "dlhybrid/Training/Teacher.h"

#include "llvm/Support/Error.h"

#include <string>

namespace dlhybrid {

struct TrainingOptions {
  /// Dumps, or folders of them. Each counts as one program.
  std::vector<std::string> Programs;
  /// Programs to judge by. Without any, some functions are held out.
  std::vector<std::string> Validation;
  /// The TorchScript module. The weights and the checkpoint go beside it.
  std::string Output;

  /// The model to start from, if not the shipped one.
  std::string Start;
  /// Starts from a new network of this shape instead.
  bool FromScratch = false;
  NetworkShape Shape;
  Teacher FirstTeacher = Teacher::Heuristic;
  bool Recurrent = true;
  /// Otherwise the model leaves the search's moves to the hand-written rule.
  bool WithGuide = true;

  unsigned Rounds = 8;
  /// The nodes walked in a round. Time and memory follow this, not the number
  /// of dumps.
  unsigned NodesPerRound = 60000;
  uint64_t Seed = 1;
};

/// Trains, or resumes, and reports to Out. The result does not depend on the
/// number of threads or on interruptions.
llvm::Error trainAllocatorModel(const TrainingOptions &Options,
                                llvm::raw_ostream &Out);

} // namespace dlhybrid

#endif
