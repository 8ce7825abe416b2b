#include "dlhybrid/Compare/Totals.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringSet.h"

#include <map>

using namespace dlhybrid;
using namespace llvm;

static void addUp(FileComparison &File) {
  CostComparison Total;
  Total.Name = File.Total.Name;
  for (const CostComparison &Function : File.Functions)
    Total.add(Function);
  File.Total = Total;
}

bool dlhybrid::hasRealCounts(ArrayRef<FileComparison> Files) {
  return any_of(Files, [](const FileComparison &File) {
    return any_of(File.Functions, [](const CostComparison &Function) {
      return Function.Counted.has_value();
    });
  });
}

namespace {

/// Counts by callee and by call, since many files may hold the same call.
using CallsByCallee = StringMap<std::map<uint64_t, double>>;

/// A profile counts all of a function's calls. Those that have been inlined are
/// counted in their callers.
double shareNotInlined(const CostComparison &Function, CallsByCallee &Inlined) {
  double Calls = Function.Counted->Calls, Left = Calls;
  for (auto [Site, Count] : Inlined[Function.Name])
    Left -= Count;
  return Calls > 0 ? std::max(Left, 0.0) / Calls : 1;
}

void weigh(CostComparison &Function, double Share) {
  RealCounts Counts = Function.Counted.value_or(RealCounts());
  Function.ExecutedSize = Share * Counts.Floor;
  for (auto [Cost, Side] : {std::pair(&Function.Greedy, Counts.Greedy),
                            std::pair(&Function.Ours, Counts.Ours)}) {
    Cost->WeightedOverhead = Share * Side.Overhead;
    Cost->ExecutedInstructions = Share * Side.Instructions;
  }
}

} // namespace

void dlhybrid::weightByRealCounts(MutableArrayRef<FileComparison> Files) {
  CallsByCallee ToGlobals;
  std::vector<CallsByCallee> ToLocals(Files.size());
  for (auto [File, Locals] : zip(Files, ToLocals))
    for (const InlinedCall &Call : File.InlinedCalls)
      (Call.IsLocal ? Locals : ToGlobals)[Call.Callee][Call.Site] = Call.Count;
  // The linker keeps one copy of an inline function.
  StringSet<> Linked;
  for (auto [File, Locals] : zip(Files, ToLocals)) {
    for (CostComparison &Function : File.Functions) {
      const std::optional<RealCounts> &Counts = Function.Counted;
      bool Runs =
          Counts && (!Counts->IsShared || Linked.insert(Function.Name).second);
      weigh(Function, Runs ? shareNotInlined(
                                 Function, Counts->IsLocal ? Locals : ToGlobals)
                           : 0);
    }
    CostComparison Sections = File.Total;
    addUp(File);
    File.Total.Greedy.CodeBytes = Sections.Greedy.CodeBytes;
    File.Total.Ours.CodeBytes = Sections.Ours.CodeBytes;
  }
}

void dlhybrid::keepFunctions(std::vector<FileComparison> &Files,
                             const FunctionPatterns &Wanted) {
  for (FileComparison &File : Files) {
    erase_if(File.Functions, [&](const CostComparison &Function) {
      return !Wanted.matches(Function.Name);
    });
    addUp(File);
  }
  erase_if(Files, [](const FileComparison &File) {
    return File.Failure.empty() && File.Functions.empty();
  });
}
