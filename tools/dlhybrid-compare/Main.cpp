// dlhybrid-compare: is DLHybrid better than greedy on this code?
#include "dlhybrid/Compare/Measure.h"
#include "dlhybrid/Compare/Profile.h"
#include "dlhybrid/Compare/Report.h"
#include "dlhybrid/Compare/Totals.h"
#include "dlhybrid/Support/Files.h"
#include "dlhybrid/Support/Progress.h"
#include "dlhybrid/Support/Tool.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/ThreadPool.h"

#include <set>

using namespace llvm;
using namespace dlhybrid;

static constexpr StringRef Overview =
    R"(compares DLHybrid with LLVM's greedy allocator on your code

An input is a C or C++ file, LLVM IR (.bc, .ll), a compile_commands.json, or the
folder that holds one. Flags for clang may stand anywhere, or follow "--". The
default is -O2.

  dlhybrid-compare -O3 -Iinclude src/*.c
  dlhybrid-compare --profile=app.profdata build/compile_commands.json
)";

static cl::OptionCategory Options("Options");
static cl::list<std::string> Inputs(cl::Positional, cl::OneOrMore,
                                    cl::desc("INPUT... [-- CLANG_FLAG...]"),
                                    cl::cat(Options));
static cl::opt<bool> Json("json",
                          cl::desc("Print every file and function as JSON"),
                          cl::cat(Options));
static cl::opt<unsigned> Top("top",
                             cl::desc("Wins and losses to list (default: 5)"),
                             cl::value_desc("N"), cl::init(5),
                             cl::cat(Options));
static cl::opt<std::string>
    Only("only", cl::desc("Compare only the files whose paths match"),
         cl::value_desc("REGEX"), cl::cat(Options));
static cl::list<std::string>
    Functions("function", cl::CommaSeparated,
              cl::desc("Compare only these functions, mangled or not"),
              cl::value_desc("GLOB,..."), cl::cat(Options));
static cl::opt<std::string> ProfilePath(
    "profile",
    cl::desc("Weight by the counts of a run built with -fprofile-generate"),
    cl::value_desc("FILE"), cl::cat(Options));
static cl::opt<unsigned>
    Threads("j", cl::desc("Files to compile at once (default: one per core)"),
            cl::value_desc("N"), cl::Prefix, cl::cat(Options));
static cl::opt<unsigned> Effort("effort",
                                cl::desc("DLHybrid's effort, from 0 to 3"),
                                cl::value_desc("N"), cl::cat(Options));
static cl::opt<std::string>
    ModelPath("model", cl::desc("DLHybrid's model (default: built in)"),
              cl::value_desc("FILE"), cl::cat(Options));
static cl::list<std::string>
    OurOptions("dlhybrid-option",
               cl::desc("An LLVM option for DLHybrid's runs"),
               cl::value_desc("OPTION"), cl::cat(Options));
static cl::list<std::string>
    GreedyOptions("greedy-option", cl::desc("An LLVM option for greedy's runs"),
                  cl::value_desc("OPTION"), cl::cat(Options));

static bool isOurOption(StringRef Word) {
  StringRef Name = Word.ltrim('-').split('=').first;
  const cl::Option *Known = cl::getRegisteredOptions().lookup(Name);
  return (Known && is_contained(Known->Categories, &Options)) ||
         Regex("^(h|help.*|version|j[0-9]+)$").match(Name);
}

/// How many words at the start of Words make one of clang's flags. Of those
/// with two dashes it knows a few, so that a slip in one of ours is reported.
static size_t countClangWords(ArrayRef<char *> Words) {
  static const Regex TakesNextWord(
      "^-([DUIFBLlxoz]|M[FTQJ]|i(system|quote|dirafter|nclude|nclude-pch|"
      "macros|"
      "sysroot|prefix|withprefix|framework|system-after)|cxx-isystem|mllvm|"
      "X(clang|assembler|preprocessor|linker)|target|arch|-param|-sysroot)$");
  static const Regex Long(
      "^--(target|sysroot|std|stdlib|param|include|coverage|"
      "pedantic|gcc-[a-z-]*|no-[a-z-]*-includes)(=|$)");
  StringRef Word = Words.front();
  if (TakesNextWord.match(Word))
    return 2;
  if (Word.starts_with("--"))
    return Long.match(Word);
  return Word.size() > 1 && Word.starts_with("-") && !isOurOption(Word);
}

/// As in --greedy-option -stress-regalloc=6.
static bool takesNextWord(StringRef Word) {
  const cl::Option *Known = cl::getRegisteredOptions().lookup(Word.ltrim('-'));
  return Word.starts_with("-") && Known &&
         Known->getValueExpectedFlag() == cl::ValueRequired;
}

/// Parses our own options, and returns those meant for clang.
static Arguments parseCommandLine(ArrayRef<char *> Words) {
  std::vector<char *> Ours;
  Arguments ClangFlags;
  while (!Words.empty() && StringRef(Words.front()) != "--") {
    size_t Taken = countClangWords(Words);
    if (Taken) {
      append_range(ClangFlags, Words.take_front(Taken));
    } else {
      Taken = 1 + takesNextWord(Words.front());
      append_range(Ours, Words.take_front(Taken));
    }
    Words = Words.drop_front(std::min(Taken, Words.size()));
  }
  if (!Words.empty())
    append_range(ClangFlags, Words.drop_front());
  parseToolOptions(static_cast<int>(Ours.size()), Ours.data(), Overview,
                   {&Options});
  return ClangFlags;
}

static Error findProgram(const std::string &Name, std::string &Path) {
  auto Found = sys::findProgramByName(Name, {DLHYBRID_LLVM_TOOLS});
  if (!Found)
    Found = sys::findProgramByName(Name + "-" + utostr(LLVM_VERSION_MAJOR));
  if (!Found)
    return createStringError(Name + "-" + Twine(LLVM_VERSION_MAJOR) +
                             " is not on the PATH");
  Path = *Found;
  return Error::success();
}

/// Looks from the tool's own place, so that an installed tree can be moved.
static Error findLibrary(const char *Argv0, StringRef Name, std::string &Path) {
  std::string Tool = sys::fs::getMainExecutable(Argv0, &Options);
  Path = (sys::path::parent_path(sys::path::parent_path(Tool)) + "/lib/" + Name)
             .str();
  return sys::fs::exists(Path) ? Error::success()
                               : fileError(Path, "this plugin is missing");
}

static Expected<Toolchain> findToolchain(const char *Argv0) {
  Toolchain Tools;
  Tools.GreedyOptions = GreedyOptions;
  Tools.OurOptions = OurOptions;
  if (Effort.getNumOccurrences())
    Tools.OurOptions.push_back("-dlhybrid-effort=" + utostr(Effort));
  if (SmallString<256> Path(ModelPath); !Path.empty()) {
    if (auto Failure = sys::fs::make_absolute(Path))
      return fileError(ModelPath, Failure.message());
    Tools.OurOptions.push_back(("-dlhybrid-model=" + Path).str());
  }
  if (Error Failure = joinErrors(
          joinErrors(findProgram("clang", Tools.Clang),
                     findProgram("llc", Tools.Llc)),
          joinErrors(findLibrary(Argv0, "libDLHybrid.so", Tools.Plugin),
                     findLibrary(Argv0, "libDLHybridProbe.so", Tools.Probe))))
    return std::move(Failure);
  if (Error Failure = checkToolchain(Tools))
    return std::move(Failure);
  return Tools;
}

static Error keepMatching(std::vector<CompileJob> &Jobs) {
  if (Only.empty())
    return Error::success();
  Regex Pattern(Only);
  if (std::string Cause; !Pattern.isValid(Cause))
    return createStringError("--only: " + Cause);
  erase_if(Jobs,
           [&](const CompileJob &Job) { return !Pattern.match(Job.Name); });
  return Jobs.empty() ? createStringError("--only matches no file")
                      : Error::success();
}

static std::vector<FileComparison> compareAll(const Toolchain &Tools,
                                              ArrayRef<CompileJob> Jobs) {
  std::vector<FileComparison> Files(Jobs.size());
  Progress Bar("Compiling", Jobs.size());
  DefaultThreadPool Pool(hardware_concurrency(Threads));
  for (size_t Index = 0; Index < Jobs.size(); ++Index)
    Pool.async([&, Index] {
      Files[Index] = compareAllocators(Tools, Jobs[Index]);
      Bar.advance();
    });
  Pool.wait();
  return Files;
}

static Error reportTrouble(ArrayRef<FileComparison> Files) {
  std::set<std::string> Dropped;
  size_t Failed = 0;
  for (const FileComparison &File : Files) {
    Dropped.insert(File.DroppedFlags.begin(), File.DroppedFlags.end());
    if (!File.Failure.empty())
      Failed += reportOutcome(fileError(File.Total.Name, File.Failure));
  }
  if (!Dropped.empty())
    reportWarning("left out flags that clang does not know: " +
                  join(Dropped, " "));
  if (!Failed)
    return Error::success();
  return createStringError(Twine(Failed) + " of " + Twine(Files.size()) +
                           " files failed");
}

static Error openProfile(Profile &Judge) {
  std::string Profdata;
  if (Error Failure = findProgram("llvm-profdata", Profdata))
    return Failure;
  return Judge.open(ProfilePath, Profdata);
}

static Error applyProfile(MutableArrayRef<FileComparison> Files) {
  size_t All = 0, Missing = 0;
  for (const FileComparison &File : Files)
    for (const CostComparison &Function : File.Functions) {
      ++All;
      Missing += !Function.Counted;
    }
  if (Missing == All)
    return All && ProfilePath.getNumOccurrences()
               ? fileError(
                     ProfilePath,
                     "has counts for none of these functions; it must "
                     "come from the same source, built with the same flags")
               : Error::success();
  if (Missing)
    reportWarning(Twine(Missing) + " of " + Twine(All) +
                  " functions are not in the profile, or have changed since; "
                  "they count as never run");
  weightByRealCounts(Files);
  return Error::success();
}

static Error narrow(std::vector<FileComparison> &Files,
                    const FunctionPatterns &Wanted) {
  if (Functions.empty())
    return Error::success();
  keepFunctions(Files, Wanted);
  if (all_of(Files, [](const auto &File) { return File.Functions.empty(); }))
    return createStringError(
        "no function matches --function=" + join(Functions, ",") +
        "; it may have been inlined");
  return Error::success();
}

static Error run(const char *Argv0, const Arguments &ClangFlags) {
  auto Jobs = collectJobs(Inputs, ClangFlags);
  if (!Jobs)
    return Jobs.takeError();
  if (Error Failure = keepMatching(*Jobs))
    return Failure;
  auto Tools = findToolchain(Argv0);
  if (!Tools)
    return Tools.takeError();
  auto Wanted = FunctionPatterns::create("--function", Functions);
  if (!Wanted)
    return Wanted.takeError();
  Profile Judge;
  if (ProfilePath.getNumOccurrences()) {
    if (Error Failure = openProfile(Judge))
      return Failure;
    Tools->Judge = &Judge;
  }
  std::vector<FileComparison> Files = compareAll(*Tools, *Jobs);
  Error Outcome = reportTrouble(Files);
  if (Error Failure = applyProfile(Files))
    return joinErrors(std::move(Outcome), std::move(Failure));
  if (Error Failure = narrow(Files, *Wanted))
    return joinErrors(std::move(Outcome), std::move(Failure));
  if (Json)
    printJsonReport(outs(), Files);
  else
    printReport(outs(), Files, Top);
  outs().flush();
  return Outcome;
}

int main(int Argc, char **Argv) {
  Arguments ClangFlags = parseCommandLine(ArrayRef(Argv, Argc));
  return reportOutcome(run(Argv[0], ClangFlags));
}
