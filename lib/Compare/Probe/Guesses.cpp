// The file has a line of numbers for each function, in the order of compiling.
#include "Guesses.h"
#include "MachineCounts.h"

#include "dlhybrid/Support/Fatal.h"
#include "dlhybrid/Support/Files.h"

#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/Support/CommandLine.h"

#include <fstream>
#include <iterator>
#include <sstream>

using namespace dlhybrid;
using namespace llvm;

static cl::opt<std::string>
    WrittenPath("probe-write-guesses",
                cl::desc("Write this build's frequencies to this file"));
static cl::opt<std::string>
    ReadPath("probe-guesses",
             cl::desc("Weight the code by the frequencies in this file"));

bool dlhybrid::sharesGuesses() {
  return !WrittenPath.empty() || !ReadPath.empty();
}

static std::vector<double> readNext() {
  static std::ifstream File(ReadPath);
  std::string Line;
  std::getline(File, Line);
  std::istringstream Numbers(Line);
  return {std::istream_iterator<double>(Numbers), {}};
}

static void writeNext(ArrayRef<double> ByLine) {
  static std::ofstream File(WrittenPath);
  for (double Count : ByLine)
    File << static_cast<int64_t>(Count) << ' ';
  if (!(File << '\n' << std::flush))
    stopHost(fileError(WrittenPath, "cannot be written"));
}

std::vector<double>
dlhybrid::shareGuesses(const MachineFunction &MF,
                       const MachineBlockFrequencyInfo &Own) {
  if (WrittenPath.empty())
    return ReadPath.empty() ? std::vector<double>() : readNext();
  // LLVM's solver for flows takes 2^50 for infinity.
  constexpr double MostRuns = 1ULL << 40;
  std::vector<double> ByLine = {GuessedCalls};
  for (auto [Line, Block] : findLabeledBlocks(MF)) {
    ByLine.resize(std::max<size_t>(ByLine.size(), Line + 1), UnknownCount);
    ByLine[Line] = std::round(std::min(
        GuessedCalls * Own.getBlockFreqRelativeToEntryBlock(Block), MostRuns));
  }
  writeNext(ByLine);
  return ByLine;
}
