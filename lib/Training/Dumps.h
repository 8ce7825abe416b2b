// The functions to train on. They stay on disk until they are needed.
#ifndef DLHYBRID_LIB_TRAINING_DUMPS_H
#define DLHYBRID_LIB_TRAINING_DUMPS_H

#include "dlhybrid/Allocator/Problem.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace dlhybrid {

struct Dump {
  std::string Path;
  unsigned Program = 0;
  unsigned Nodes = 0;
  unsigned Instructions = 0;
  uint64_t NameHash = 0;
  /// What a cost in this function counts for in training, beside its size.
  float Emphasis = 1;
};

struct DumpSplit {
  std::vector<Dump> Training;
  /// The same, and those too large for trials.
  std::vector<Dump> ForGuide;
  /// Chooses the best round.
  std::vector<Dump> Validation;
  /// Judges the result. Empty if there are validation programs.
  std::vector<Dump> HeldOut;
};

/// Reads and checks every dump once.
llvm::Expected<DumpSplit> splitDumps(llvm::ArrayRef<std::string> Programs,
                                     llvm::ArrayRef<std::string> Validation);

/// Indices of random dumps, with about this many nodes in all. None is drawn
/// twice before all have been drawn once.
std::vector<uint32_t> drawDumps(llvm::ArrayRef<Dump> Dumps, uint64_t Nodes,
                                uint64_t Seed);

/// Calls Visit, on all threads, with each index below Count and the problem at
/// PathOf(index). Shows progress if there is a title.
llvm::Error
forEachProblem(size_t Count, llvm::function_ref<llvm::StringRef(size_t)> PathOf,
               llvm::function_ref<void(size_t, const Problem &)> Visit,
               const std::string &Title = "");

} // namespace dlhybrid

#endif
