// Compiles a file with each allocator, and measures the code.
#ifndef DLHYBRID_COMPARE_MEASURE_H
#define DLHYBRID_COMPARE_MEASURE_H

#include "dlhybrid/Compare/Comparison.h"
#include "dlhybrid/Compare/Jobs.h"

namespace dlhybrid {

class Profile;

struct Toolchain {
  std::string Clang, Llc, Plugin, Probe;
  /// LLVM options for one side only.
  Arguments GreedyOptions, OurOptions;
  /// Judges the code, and has no part in compiling it. May be null.
  const Profile *Judge = nullptr;
};

/// Compiles a trivial function, so that a bad option or model is reported once
/// and not for every file.
llvm::Error checkToolchain(const Toolchain &Tools);

/// Threads may call this at once.
FileComparison compareAllocators(const Toolchain &Tools, CompileJob Job);

} // namespace dlhybrid

#endif
