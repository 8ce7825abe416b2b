// dlhybrid-bisect: which function's allocation makes this program fail?
#include "Trial.h"

#include "dlhybrid/Support/Text.h"
#include "dlhybrid/Support/Tool.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FormatVariadic.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

constexpr StringRef Overview =
    R"(finds the functions that must be left to LLVM for a test to pass

The script builds your program from scratch with the plugin, tests it, and exits
with 0 if it is good. Compiler caches are turned off for it.

  dlhybrid-bisect sh -c 'make -B && make check'
)";

cl::OptionCategory Options("Options");
cl::opt<std::string> Script(cl::Positional, cl::Required, cl::desc("SCRIPT"),
                            cl::cat(Options));
cl::list<std::string> ScriptArguments(cl::ConsumeAfter,
                                      cl::desc("[ARGUMENT...]"),
                                      cl::cat(Options));

using Names = std::vector<std::string>;

class Bisection {
public:
  explicit Bisection(Names Command) : Command(std::move(Command)) {}

  /// Each round finds the first function whose allocation turns good to bad.
  Expected<Names> findCulprits() {
    if (Error Failure = listFunctions())
      return std::move(Failure);
    Names Culprits;
    size_t Good = 0;
    while (Good < Suspects.size()) {
      Expected<bool> AllPass = passes(Suspects.size());
      if (!AllPass)
        return AllPass.takeError();
      if (*AllPass)
        break;
      for (size_t Bad = Suspects.size(); Bad > Good + 1;) {
        size_t Middle = (Good + Bad) / 2;
        Expected<bool> Pass = passes(Middle);
        if (!Pass)
          return Pass.takeError();
        (*Pass ? Good : Bad) = Middle;
      }
      Culprits.push_back(Suspects[Good]);
      Suspects.erase(Suspects.begin() + Good);
    }
    if (Culprits.empty())
      return createStringError("the script passes with DLHybrid on every "
                               "function, so there is nothing to bisect");
    return Culprits;
  }

private:
  Expected<Trial> run(size_t Allowed) {
    auto Result = runTrial(Command, ArrayRef(Suspects).take_front(Allowed));
    if (!Result)
      return Result;
    errs() << formatv("Run {0}, with DLHybrid on {1} of the functions: {2}\n",
                      ++Runs, Allowed, Result->IsGood ? "good" : "bad");
    if (Result->Compiled.empty())
      return createStringError(
          "the script compiled nothing with DLHybrid; it must build from "
          "scratch, with optimisation and the plugin, and pass on "
          "DLHYBRID_OPTIONS" +
          Result->Output);
    return Result;
  }

  Error listFunctions() {
    Expected<Trial> First = run(0);
    if (!First)
      return First.takeError();
    if (!First->IsGood)
      return createStringError("the script fails with LLVM's allocator on "
                               "every function too" +
                               First->Output);
    Suspects.assign(First->Compiled.begin(), First->Compiled.end());
    return Error::success();
  }

  /// Whether the script passes with DLHybrid on the first Count suspects.
  Expected<bool> passes(size_t Count) {
    Expected<Trial> Result = run(Count);
    if (!Result)
      return Result.takeError();
    // A bad build may have stopped early, but a good one has everything.
    for (const std::string &Name : Suspects)
      if (Result->IsGood && !Result->Compiled.count(Name) &&
          !std::exchange(HasWarned, true))
        reportWarning("this run did not compile " + shortText(Name) +
                      " again; the script must build from scratch");
    return Result->IsGood;
  }

  Names Command, Suspects;
  unsigned Runs = 0;
  bool HasWarned = false;
};

/// A glob for the name that is safe in a list and on a command line.
std::string asPattern(std::string Name) {
  std::replace_if(
      Name.begin(), Name.end(),
      [](char C) { return !isAlnum(C) && C != '_' && C != '.'; }, '?');
  return Name;
}

Error run() {
  Names Command = {Script};
  append_range(Command, ScriptArguments);
  Expected<Names> Culprits = Bisection(Command).findCulprits();
  if (!Culprits)
    return Culprits.takeError();
  outs() << "The script passes when LLVM allocates:\n";
  for (const std::string &Name : *Culprits)
    outs() << "  " << printableText(demangle(Name)) << '\n';
  outs() << "As a workaround, build with:\n  -dlhybrid-skip="
         << join(map_range(*Culprits, asPattern), ",") << '\n';
  return Error::success();
}

} // namespace

int main(int Argc, char **Argv) {
  parseToolOptions(Argc, Argv, Overview, {&Options});
  return reportOutcome(run());
}
