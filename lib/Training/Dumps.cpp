#include "Dumps.h"

#include "dlhybrid/Allocator/ProblemFile.h"
#include "dlhybrid/Support/Files.h"
#include "dlhybrid/Support/Progress.h"
#include "dlhybrid/Support/Random.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/Support/Parallel.h"
#include "llvm/Support/xxhash.h"

#include <cmath>
#include <map>

using namespace dlhybrid;
using namespace llvm;

/// Every trial allocates the whole function again.
constexpr unsigned MaxTrainingNodes = 700;
/// One function must not fill a whole round.
constexpr unsigned MaxGuideNodes = 5000;
/// More would add time and little certainty.
constexpr uint64_t MaxJudgingNodes = 200000;

Error dlhybrid::forEachProblem(
    size_t Count, function_ref<StringRef(size_t)> PathOf,
    function_ref<void(size_t, const Problem &)> Visit,
    const std::string &Title) {
  std::optional<Progress> Bar;
  if (!Title.empty())
    Bar.emplace(Title, Count);
  std::vector<std::string> Failures(Count);
  parallelFor(0, Count, [&](size_t Index) {
    if (Expected<Problem> Input = readProblem(PathOf(Index)))
      Visit(Index, *Input);
    else
      Failures[Index] = toString(Input.takeError());
    if (Bar)
      Bar->advance();
  });
  for (const std::string &Failure : Failures)
    if (!Failure.empty())
      return createStringError(Failure);
  return Error::success();
}

std::vector<uint32_t> dlhybrid::drawDumps(ArrayRef<Dump> Dumps, uint64_t Nodes,
                                          uint64_t Seed) {
  Random Dice(Seed);
  std::vector<uint32_t> Undrawn, Drawn;
  for (uint64_t Total = 0; Total < Nodes && !Dumps.empty();) {
    if (Undrawn.empty())
      append_range(Undrawn, seq<uint32_t>(Dumps.size()));
    std::swap(Undrawn[Dice.below(Undrawn.size())], Undrawn.back());
    Drawn.push_back(Undrawn.back());
    Undrawn.pop_back();
    Total += Dumps[Drawn.back()].Nodes;
  }
  return Drawn;
}

/// A large program counts for more than a small one, but does not drown it.
static void emphasizeSmallPrograms(MutableArrayRef<Dump> Dumps) {
  std::map<unsigned, double> Sizes;
  double Total = 0, Emphasized = 0;
  for (const Dump &Each : Dumps)
    Sizes[Each.Program] += Each.Instructions;
  for (auto [Program, Size] : Sizes) {
    Total += Size;
    Emphasized += std::sqrt(Size);
  }
  for (Dump &Each : Dumps)
    Each.Emphasis = Total / Emphasized / std::sqrt(Sizes[Each.Program]);
}

static Expected<std::vector<Dump>> indexDumps(ArrayRef<std::string> Programs) {
  std::vector<Dump> Dumps;
  for (auto [Program, Path] : enumerate(Programs)) {
    Expected<std::vector<std::string>> Files = findProblemFiles(Path);
    if (!Files)
      return Files.takeError();
    for (std::string &File : *Files)
      Dumps.push_back({std::move(File), static_cast<unsigned>(Program)});
  }
  if (Error Failure = forEachProblem(
          Dumps.size(), [&](size_t I) -> StringRef { return Dumps[I].Path; },
          [&](size_t I, const Problem &Input) {
            Dumps[I].Nodes = Input.Values.size();
            Dumps[I].Instructions = Input.instructionCount();
            Dumps[I].NameHash = xxh3_64bits(Input.Name);
          }))
    return Failure;
  erase_if(Dumps,
           [](const Dump &Each) { return !Each.Nodes || !Each.Instructions; });
  return Dumps;
}

static void limitSize(std::vector<Dump> &Dumps) {
  std::vector<uint32_t> Drawn = drawDumps(Dumps, MaxJudgingNodes, 1);
  if (Drawn.size() >= Dumps.size())
    return;
  std::vector<Dump> Kept;
  Kept.reserve(Drawn.size());
  for (uint32_t Index : Drawn)
    Kept.push_back(std::move(Dumps[Index]));
  Dumps = std::move(Kept);
}

/// Goes by names, so that copies of one function stay on one side.
static void holdOut(DumpSplit &Split) {
  std::vector<Dump> All = std::exchange(Split.Training, {});
  std::map<uint64_t, unsigned> Ranks;
  for (const Dump &Each : All)
    Ranks[Each.NameHash] = 0;
  for (auto [Rank, Entry] : enumerate(Ranks))
    Entry.second = Rank;
  for (Dump &Each : All) {
    unsigned Seventh = Ranks[Each.NameHash] % 7;
    (Seventh == 1   ? Split.Validation
     : Seventh == 2 ? Split.HeldOut
                    : Split.Training)
        .push_back(std::move(Each));
  }
}

Expected<DumpSplit> dlhybrid::splitDumps(ArrayRef<std::string> Programs,
                                         ArrayRef<std::string> Validation) {
  DumpSplit Split;
  if (Error Failure = indexDumps(Programs).moveInto(Split.Training))
    return Failure;
  if (Error Failure = indexDumps(Validation).moveInto(Split.Validation))
    return Failure;
  if (Validation.empty())
    holdOut(Split);
  else if (Split.Validation.empty())
    return fileError(Validation.front(), "no function here needs a register");
  copy_if(Split.Training, std::back_inserter(Split.ForGuide),
          [](const Dump &Each) { return Each.Nodes <= MaxGuideNodes; });
  erase_if(Split.Training,
           [](const Dump &Each) { return Each.Nodes > MaxTrainingNodes; });
  if (Split.Training.empty() || (Validation.empty() && Split.HeldOut.empty()))
    return fileError(Programs.front(), "too few functions: training needs "
                                       "three or more, to hold some out");
  emphasizeSmallPrograms(Split.Training);
  limitSize(Split.Validation);
  limitSize(Split.HeldOut);
  return Split;
}
