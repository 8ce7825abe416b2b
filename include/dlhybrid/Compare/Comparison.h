// What register allocation cost a file, with greedy and with DLHybrid.
#ifndef DLHYBRID_COMPARE_COMPARISON_H
#define DLHYBRID_COMPARE_COMPARISON_H

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace dlhybrid {

/// The counts are of instructions in the code, however often they run.
struct AllocationCost {
  uint64_t Spills = 0;
  uint64_t Reloads = 0;
  uint64_t Copies = 0;
  uint64_t Saves = 0;
  uint64_t CodeBytes = 0;
  /// A function's overhead times its size, so that functions add up. With a
  /// profile, the size is the executed one.
  double WeightedOverhead = 0;
  /// Zero without a profile.
  double ExecutedInstructions = 0;

  AllocationCost &operator+=(const AllocationCost &Other) {
    Spills += Other.Spills;
    Reloads += Other.Reloads;
    Copies += Other.Copies;
    Saves += Other.Saves;
    CodeBytes += Other.CodeBytes;
    WeightedOverhead += Other.WeightedOverhead;
    ExecutedInstructions += Other.ExecutedInstructions;
    return *this;
  }
};

/// A function's code, weighted by a profile's counts for all of its calls.
struct RealCounts {
  struct Side {
    double Overhead = 0, Instructions = 0;
  } Greedy, Ours;
  double Floor = 0, Calls = 0;
  /// Static, or else perhaps defined in many files.
  bool IsLocal = false, IsShared = false;
};

/// A call that a profile counts, and that the compiler has inlined.
struct InlinedCall {
  std::string Callee;
  bool IsLocal = false;
  uint64_t Site = 0;
  double Count = 0;
};

/// A function, or a sum of functions.
struct CostComparison {
  std::string Name;
  /// Instructions before allocation.
  uint64_t Size = 0;
  AllocationCost Greedy, Ours;
  /// How many of them run, with a profile.
  double ExecutedSize = 0;
  /// For a function that is in the profile.
  std::optional<RealCounts> Counted = std::nullopt;

  double gain() const {
    return Greedy.WeightedOverhead - Ours.WeightedOverhead;
  }

  void add(const CostComparison &Part) {
    Size += Part.Size;
    ExecutedSize += Part.ExecutedSize;
    Greedy += Part.Greedy;
    Ours += Part.Ours;
  }
};

struct FileComparison {
  CostComparison Total;
  std::vector<CostComparison> Functions;
  /// The compiler's processor time.
  double GreedySeconds = 0, OurSeconds = 0;
  /// Flags that clang does not know.
  std::vector<std::string> DroppedFlags;
  /// Why there are no figures; empty on success.
  std::string Failure;
  std::vector<InlinedCall> InlinedCalls;
};

} // namespace dlhybrid

#endif
