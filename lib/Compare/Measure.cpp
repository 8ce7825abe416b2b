#include "dlhybrid/Compare/Measure.h"
#include "Process.h"

#include "dlhybrid/Compare/Profile.h"
#include "dlhybrid/Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Object/SymbolSize.h"
#include "llvm/Support/JSON.h"

using namespace llvm;
using namespace dlhybrid;

namespace {

enum class Allocator { Greedy, DLHybrid };

struct ProbedCounts {
  RealCounts::Side Side;
  RealCounts Common;
};

bool fromJSON(const json::Value &Value, ProbedCounts &C, json::Path At) {
  json::ObjectMapper Fields(Value, At);
  return Fields && Fields.map("overhead", C.Side.Overhead) &&
         Fields.map("instructions", C.Side.Instructions) &&
         Fields.map("floor", C.Common.Floor) &&
         Fields.map("calls", C.Common.Calls) &&
         Fields.map("local", C.Common.IsLocal) &&
         Fields.map("shared", C.Common.IsShared);
}

struct ProbedCall : InlinedCall {};

bool fromJSON(const json::Value &Value, ProbedCall &Call, json::Path At) {
  json::ObjectMapper Fields(Value, At);
  return Fields && Fields.map("callee", Call.Callee) &&
         Fields.map("local", Call.IsLocal) && Fields.map("site", Call.Site) &&
         Fields.map("calls", Call.Count);
}

/// One line of the probe's output.
struct ProbedFunction {
  std::string Name;
  uint64_t Size = 0;
  double Floor = 0, Overhead = 0, Seconds = 0;
  AllocationCost Cost;
  std::optional<ProbedCounts> Counted;
};

bool fromJSON(const json::Value &Value, ProbedFunction &F, json::Path At) {
  json::ObjectMapper Fields(Value, At);
  return Fields && Fields.map("name", F.Name) && Fields.map("size", F.Size) &&
         Fields.map("floor", F.Floor) && Fields.map("overhead", F.Overhead) &&
         Fields.map("seconds", F.Seconds) &&
         Fields.map("spills", F.Cost.Spills) &&
         Fields.map("reloads", F.Cost.Reloads) &&
         Fields.map("copies", F.Cost.Copies) &&
         Fields.map("saves", F.Cost.Saves) && Fields.map("counted", F.Counted);
}

struct Compilation {
  std::vector<ProbedFunction> Functions;
  std::vector<ProbedCall> InlinedCalls;
  uint64_t CodeBytes = 0;
  double Seconds = 0;
};

} // namespace

// The probe is loaded last, so that its passes follow the plugin's.
static Arguments makeCommand(const Toolchain &Tools, const CompileJob &Job,
                             Allocator Side, const std::string &Object) {
  bool Ours = Side == Allocator::DLHybrid;
  Arguments Options = Ours ? Job.OurOptions : Arguments();
  append_range(Options, Ours ? Tools.OurOptions : Tools.GreedyOptions);
  Arguments Command;
  if (Job.IsIR) {
    Command = {Tools.Llc, "-O2", "-relocation-model=pic", "-filetype=obj"};
    if (Ours)
      Command.insert(Command.end(),
                     {"-load=" + Tools.Plugin, "-regalloc=dlhybrid"});
    Command.push_back("-load=" + Tools.Probe);
    append_range(Command, Options);
  } else {
    Command = {Tools.Clang, "-c", "-w", "-Qunused-arguments",
               "-fno-crash-diagnostics"};
    // Older releases of clang know a plugin's options only with -fplugin.
    auto Load = [&](const std::string &File) {
      append_values(Command, "-fpass-plugin=" + File, "-fplugin=" + File);
    };
    if (!Job.Directory.empty())
      Command.push_back("-working-directory=" + Job.Directory);
    append_range(Command, Job.Flags);
    Command.emplace_back("-fno-color-diagnostics");
    if (Ours)
      Load(Tools.Plugin);
    Load(Tools.Probe);
    for (const std::string &Option : Options)
      Command.insert(Command.end(), {"-mllvm", Option});
  }
  bool IsSpelled = !Job.Spelling.empty() && Job.Spelling.front() != '-';
  Command.insert(Command.end(),
                 {IsSpelled ? Job.Spelling : Job.Path, "-o", Object});
  return Command;
}

static Error readProbeOutput(StringRef Path, Compilation &Result) {
  auto File = readFile(Path);
  if (!File)
    return File.takeError();
  for (StringRef Line : split((*File)->getBuffer(), '\n')) {
    // A user's flags can make the compiler print other things too.
    if (Line.starts_with("{\"copies\":"))
      if (Error Failure = json::parse<ProbedFunction>(Line).moveInto(
              Result.Functions.emplace_back()))
        return Failure;
    if (Line.starts_with("{\"callee\":"))
      if (Error Failure = json::parse<ProbedCall>(Line).moveInto(
              Result.InlinedCalls.emplace_back()))
        return Failure;
  }
  return Error::success();
}

static Error readCodeSizes(StringRef Path, Compilation &Result) {
  auto File = object::ObjectFile::createObjectFile(Path);
  if (!File)
    return createStringError("its flags give no object file: " +
                             toString(File.takeError()));
  const object::ObjectFile &Object = *File->getBinary();
  for (const object::SectionRef &Section : Object.sections())
    Result.CodeBytes += Section.isText() ? Section.getSize() : 0;
  StringMap<uint64_t> Sizes;
  for (const auto &[Symbol, Size] : object::computeSymbolSizes(Object))
    if (auto Name = expectedToOptional(Symbol.getName()))
      Sizes[Name->substr(Object.isMachO() && Name->starts_with("_"))] = Size;
  for (ProbedFunction &Function : Result.Functions)
    Function.Cost.CodeBytes = Sizes.lookup(Function.Name);
  return Error::success();
}

static Expected<Compilation> compile(const Toolchain &Tools,
                                     const CompileJob &Job, Allocator Side) {
  TemporaryFolder Files;
  if (Error Failure = Files.create())
    return std::move(Failure);
  std::string Object = Files.path("code.o"), Probed = Files.path("probe.jsonl");
  Compilation Result;
  if (Error Failure = execute(makeCommand(Tools, Job, Side, Object), Probed,
                              Files.path("log.txt"))
                          .moveInto(Result.Seconds))
    return std::move(Failure);
  if (Error Failure = readProbeOutput(Probed, Result))
    return std::move(Failure);
  for (const ProbedFunction &Function : Result.Functions)
    Result.Seconds -= Function.Seconds;
  if (Error Failure = readCodeSizes(Object, Result))
    return std::move(Failure);
  return Result;
}

/// Moves the flags that clang's Complaints reject from Flags to Dropped.
static bool dropUnknownFlags(StringRef Complaints, Arguments &Flags,
                             Arguments &Dropped) {
  size_t DroppedBefore = Dropped.size();
  erase_if(Flags, [&](const std::string &Flag) {
    bool Unknown = Complaints.contains("unknown argument: '" + Flag + "'") ||
                   Complaints.contains("unknown argument '" + Flag + "'");
    if (Unknown)
      Dropped.push_back(Flag);
    return Unknown;
  });
  return Dropped.size() > DroppedBefore;
}

static bool usesProfile(StringRef Flag) {
  return Flag.starts_with("-fprofile-") || Flag.starts_with("-fauto-profile") ||
         Flag.starts_with("-fcs-profile-") || Flag == "-fcoverage-mapping";
}

/// Has the probe write the profile's counts for this file to Table.
static Error recordCounts(const Toolchain &Tools, CompileJob Job,
                          const std::string &Table) {
  // The compiler does not get to the profile in a file without functions.
  if (Error Failure = writeFile(Table, ""))
    return Failure;
  erase_if(Job.Flags, usesProfile);
  Job.Flags.insert(Job.Flags.end(),
                   {"-fprofile-use=" + Tools.Judge->path(), "-mllvm",
                    "-probe-record-counts=" + Table, "-mllvm",
                    "-probe-source-name=" + Tools.Judge->spellingOf(Job.Path)});
  return execute(makeCommand(Tools, Job, Allocator::Greedy, Table + ".o"), "",
                 Table + ".log")
      .takeError();
}

static Error blame(StringRef Side, Error Failure) {
  return createStringError("does not compile with " + Side + ":\n" +
                           toString(std::move(Failure)));
}

/// Table takes the profile's counts or, without one, DLHybrid's guesses.
static Error compileBoth(Toolchain Tools, const CompileJob &Job,
                         const std::string &Table, Compilation &Greedy,
                         Compilation &Ours) {
  if (Tools.Judge) {
    if (Error Failure = recordCounts(Tools, Job, Table))
      return blame("greedy", std::move(Failure));
  }
  Tools.OurOptions.push_back(
      (Tools.Judge ? "-probe-counts=" : "-probe-write-guesses=") + Table);
  Tools.GreedyOptions.push_back(
      (Tools.Judge ? "-probe-counts=" : "-probe-guesses=") + Table);
  Error OurFailure = compile(Tools, Job, Allocator::DLHybrid).moveInto(Ours);
  if (Error Failure = compile(Tools, Job, Allocator::Greedy).moveInto(Greedy)) {
    consumeError(std::move(OurFailure));
    return blame("greedy", std::move(Failure));
  }
  return OurFailure ? blame("dlhybrid", std::move(OurFailure))
                    : Error::success();
}

/// Both sides take the size from greedy's run, and the floor from the run whose
/// guesses weight them.
static CostComparison compareFunction(const ProbedFunction &Greedy,
                                      const ProbedFunction &Ours) {
  auto Weigh = [&](const ProbedFunction &Side) {
    AllocationCost Cost = Side.Cost;
    if (Ours.Floor > 0)
      Cost.WeightedOverhead =
          static_cast<double>(Greedy.Size) * Side.Overhead / Ours.Floor;
    return Cost;
  };
  CostComparison Result{Greedy.Name, Greedy.Size, Weigh(Greedy), Weigh(Ours)};
  if (Greedy.Counted && Ours.Counted) {
    Result.Counted = Greedy.Counted->Common;
    Result.Counted->Greedy = Greedy.Counted->Side;
    Result.Counted->Ours = Ours.Counted->Side;
  }
  return Result;
}

static Error measure(const Toolchain &Tools, CompileJob &Job,
                     FileComparison &File) {
  if (!Job.Fault.empty())
    return createStringError(Twine(Job.Fault));
  TemporaryFolder Files;
  if (Error Failure = Files.create())
    return Failure;
  std::string Table = Files.path("counts.txt");
  if (Tools.Judge && Job.IsIR)
    return createStringError("--profile needs source; LLVM IR is weighted by "
                             "the profile that it was compiled with");
  Compilation Greedy, Ours;
  std::string Complaints =
      toString(compileBoth(Tools, Job, Table, Greedy, Ours));
  if (Job.HasForeignFlags &&
      dropUnknownFlags(Complaints, Job.Flags, File.DroppedFlags))
    Complaints = toString(compileBoth(Tools, Job, Table, Greedy, Ours));
  if (!Complaints.empty())
    return createStringError(Twine(Complaints));
  if (!llvm::equal(
          Greedy.Functions, Ours.Functions,
          [](const auto &A, const auto &B) { return A.Name == B.Name; }))
    return createStringError("two compilations gave different functions");

  for (const auto &[Theirs, Mine] : zip(Greedy.Functions, Ours.Functions))
    File.Total.add(File.Functions.emplace_back(compareFunction(Theirs, Mine)));
  append_range(File.InlinedCalls, Greedy.InlinedCalls);
  // Sections also hold padding and outlined code.
  File.Total.Greedy.CodeBytes = Greedy.CodeBytes;
  File.Total.Ours.CodeBytes = Ours.CodeBytes;
  File.GreedySeconds = Greedy.Seconds;
  File.OurSeconds = Ours.Seconds;
  return Error::success();
}

FileComparison dlhybrid::compareAllocators(const Toolchain &Tools,
                                           CompileJob Job) {
  FileComparison File;
  File.Total.Name = Job.Name;
  File.Failure = toString(measure(Tools, Job, File));
  return File;
}

Error dlhybrid::checkToolchain(const Toolchain &Tools) {
  TemporaryFolder Files;
  if (Error Failure = Files.create())
    return Failure;
  CompileJob Job;
  Job.Path = Files.path("trivial.ll");
  Job.IsIR = true;
  if (Error Failure =
          writeFile(Job.Path, "define i32 @f(i32 %x) { ret i32 %x }"))
    return Failure;
  for (Allocator Side : {Allocator::Greedy, Allocator::DLHybrid})
    if (Error Failure = compile(Tools, Job, Side).takeError())
      return Failure;
  return Error::success();
}
