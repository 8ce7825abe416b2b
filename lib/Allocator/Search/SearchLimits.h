// How far the search goes at each effort. Each row is tuned on the training
// programs for the most gain in its time, and the rule gets as much time as the
// guide.
#ifndef DLHYBRID_LIB_ALLOCATOR_SEARCH_SEARCHLIMITS_H
#define DLHYBRID_LIB_ALLOCATOR_SEARCH_SEARCHLIMITS_H

#include "dlhybrid/Allocator/Allocation.h"

namespace dlhybrid {

/// Gains are roughly in instructions of average frequency.
struct SearchLimits {
  /// The budget: steps for each piece of the function.
  uint64_t WorkPerPiece;
  /// The least promise worth offering.
  float LeastPromise;
  /// What each failure at a piece leaves of its promise.
  float Decay;
  unsigned MaxAttempts;
  /// How often the costly values are split and their spots mended.
  unsigned Sweeps;
  /// How many fruitless escapes from a local optimum in a row end the search.
  unsigned Escapes;
  /// The most registers on offer for one mutation.
  unsigned Proposals;
  /// A spill is mended if the holders' estimated loss, which errs on the high
  /// side, is within this many times the gain.
  float Optimism;
  /// What a guide should ask of a thousand steps.
  float GainForWork;
};

/// Lets a small function finish its search.
constexpr uint64_t PiecesForFree = 100;

/// The hand-written rule makes every mutation that these limits let through.
constexpr SearchLimits LimitsOfRule[MaxEffort] = {
    {50, 0.9F, 0.15F, 6, 1, 0, 1, 3, 1},
    {250, 0.05F, 0.4F, 10, 1, 6, 1, 3, 1},
    {1000, 0.01F, 0.5F, 20, 1, 40, 1, 3, 1}};

/// A guide passes over most mutations, so it can be offered many more.
constexpr SearchLimits LimitsOfGuide[MaxEffort] = {
    {50, 0.25F, 0.4F, 10, 1, 0, 2, 3, 0.5F},
    {250, 0.02F, 0.6F, 10, 2, 10, 3, 10, 0.015F},
    {1000, 0.01F, 0.6F, 20, 2, 70, 3, 10, 0.003F}};

inline const SearchLimits &limitsFor(const AllocatorOptions &Options) {
  assert(Options.Effort > 0 && Options.Effort <= MaxEffort &&
         "no search has this effort");
  return (Options.Guide ? LimitsOfGuide : LimitsOfRule)[Options.Effort - 1];
}

} // namespace dlhybrid

#endif
