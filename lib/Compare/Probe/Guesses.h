// Without a profile, two builds must still be weighted alike. So one writes
// down the frequencies that it allocates by, and both take them for counts.
#ifndef DLHYBRID_LIB_COMPARE_PROBE_GUESSES_H
#define DLHYBRID_LIB_COMPARE_PROBE_GUESSES_H

#include <vector>

namespace llvm {
class MachineBlockFrequencyInfo;
class MachineFunction;
} // namespace llvm

namespace dlhybrid {

/// Counts are whole numbers, so guesses are for this many calls.
constexpr double GuessedCalls = 1 << 16;

bool sharesGuesses();

/// The count of each label, as MachineCounts keeps them. Call it once for each
/// function. It is empty if there is none to share.
std::vector<double> shareGuesses(const llvm::MachineFunction &MF,
                                 const llvm::MachineBlockFrequencyInfo &Own);

} // namespace dlhybrid

#endif
