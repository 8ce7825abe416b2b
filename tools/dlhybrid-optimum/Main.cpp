#include "Report.h"

#include "dlhybrid/Allocator/ProblemFile.h"
#include "dlhybrid/Allocator/Solver.h"
#include "dlhybrid/Allocator/TextForm.h"
#include "dlhybrid/Support/Files.h"
#include "dlhybrid/Support/Random.h"
#include "dlhybrid/Support/Tool.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

cl::OptionCategory Category("Options");

cl::list<std::string> Inputs(cl::Positional, cl::cat(Category),
                             cl::desc("<dump or folder of dumps>..."));
cl::opt<unsigned>
    MinInstructions("min-instructions", cl::cat(Category),
                    cl::desc("Pass over smaller functions (default 0)"));
cl::opt<unsigned>
    MaxInstructions("max-instructions", cl::cat(Category), cl::init(60),
                    cl::desc("Pass over larger functions (default 60)"));
cl::opt<unsigned>
    SampleSize("sample", cl::cat(Category),
               cl::desc("Take this many functions at random (default: all)"));
cl::opt<unsigned> Seed("seed", cl::cat(Category), cl::init(1),
                       cl::desc("The seed of the sample (default 1)"));
cl::opt<unsigned>
    Seconds("seconds", cl::cat(Category), cl::init(10),
            cl::desc("CBC's time for each place of the frame (default 10)"));
cl::opt<bool> PrintPlans("print", cl::cat(Category),
                         cl::desc("Print CBC's plan after each row"));

Expected<std::vector<std::string>> listFiles() {
  if (Inputs.empty())
    return createStringError(
        "no input; name a dump or a folder, or see --help");
  std::vector<std::string> Files, Found;
  for (const std::string &Input : Inputs) {
    if (Error Failure = findProblemFiles(Input).moveInto(Found))
      return std::move(Failure);
    append_range(Files, Found);
  }
  Random Rng(Seed);
  for (size_t Left = Files.size(); SampleSize && Left; --Left)
    std::swap(Files[Left - 1], Files[Rng.below(Left)]);
  return Files;
}

/// Returns false for a function that is passed over.
Expected<bool> measure(const Problem &Task, OptimumReport &Report) {
  if (Task.instructionCount() < MinInstructions ||
      Task.instructionCount() > MaxInstructions)
    return false;
  CostByEffort Costs{};
  for (auto [Effort, Total] : zip(ComparedEfforts, Costs)) {
    Expected<Allocation> Outcome =
        Solver(&builtinModel()).solve(Task, {Effort});
    if (!Outcome)
      return Outcome.takeError();
    if (Outcome->Impossible != NoId)
      return createStringError("it needs more registers than there are");
    Total = Outcome->Result.Total;
  }
  if (!Costs.front())
    return false;
  Expected<Optimum> Found = findOptimum(Task, Seconds);
  if (!Found)
    return Found.takeError();
  Report.add(Task, Costs, *Found);
  if (PrintPlans && Found->Best)
    outs() << printPlan(Task, *Found->Best);
  return true;
}

Error run() {
  constexpr unsigned Day = 24 * 60 * 60;
  if (!Seconds || Seconds > Day)
    return createStringError("--seconds=%u: the time is 1 to %u",
                             Seconds.getValue(), Day);
  Expected<std::vector<std::string>> Files = listFiles();
  if (!Files)
    return Files.takeError();
  OptimumReport Report;
  unsigned Measured = 0;
  for (const std::string &File : *Files) {
    Expected<Problem> Task = readProblem(File);
    if (!Task)
      return Task.takeError();
    Expected<bool> Counts = measure(*Task, Report);
    if (!Counts)
      return fileError(File, toString(Counts.takeError()));
    if (*Counts && ++Measured == SampleSize)
      break;
  }
  if (!Measured)
    return createStringError("no function has %u to %u instructions and a cost",
                             MinInstructions.getValue(),
                             MaxInstructions.getValue());
  Report.finish();
  return Error::success();
}

} // namespace

int main(int Argc, char **Argv) {
  parseToolOptions(Argc, Argv,
                   "Compares efforts 1 and 3 with the optimum that CBC proves, "
                   "on functions that -dlhybrid-dump wrote.\n",
                   &Category);
  return reportOutcome(run());
}
