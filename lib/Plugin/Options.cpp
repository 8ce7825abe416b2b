#include "Options.h"
#include "Environment.h"

#include "dlhybrid/CodeGen/Served.h"
#include "dlhybrid/Support/Fatal.h"
#include "dlhybrid/Support/Files.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/ManagedStatic.h"
#include "llvm/Support/Path.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

cl::OptionCategory Category("DLHybrid register allocator options");

cl::opt<unsigned> Effort(
    "dlhybrid-effort", cl::cat(Category), cl::init(DefaultEffort),
    cl::value_desc("0..3"),
    cl::desc("How long to search; 0 only predicts and corrects (default 1)"));

cl::opt<PredictorKind> Predictor(
    "dlhybrid-predictor", cl::cat(Category), cl::init(PredictorKind::Lstm),
    cl::desc("What predicts the colors and guides the search"),
    cl::values(clEnumValN(PredictorKind::Lstm, "lstm", "The model (default)"),
               clEnumValN(PredictorKind::Heuristic, "heuristic",
                          "A hand-written rule")));

cl::opt<std::string>
    ModelPath("dlhybrid-model", cl::cat(Category), cl::value_desc("file"),
              cl::desc("TorchScript or exported weights, in place of the "
                       "built-in model"));

cl::opt<FrequencySource> Frequencies(
    "dlhybrid-frequencies", cl::cat(Category), cl::init(FrequencySource::Model),
    cl::desc("What says how often code runs, where no profile does"),
    cl::values(clEnumValN(FrequencySource::Model, "model",
                          "The frequency model (default)"),
               clEnumValN(FrequencySource::Rules, "rules",
                          "Hand-written rules"),
               clEnumValN(FrequencySource::LLVM, "llvm", "LLVM's estimates")));

cl::opt<std::string>
    FrequencyModelPath("dlhybrid-frequency-model", cl::cat(Category),
                       cl::value_desc("file"),
                       cl::desc("TorchScript or exported weights, in place of "
                                "the built-in frequency model"));

cl::opt<bool> Verify(StringRef(VerifyAttribute), cl::cat(Category),
                     cl::desc("Prove each function's allocation right"));

cl::opt<std::string> DumpFolder(
    "dlhybrid-dump", cl::cat(Category), cl::value_desc("folder"),
    cl::desc("Write each function's problem, to replay or train on"));

cl::list<std::string>
    Simplest("dlhybrid-simplest", cl::cat(Category), cl::CommaSeparated,
             cl::value_desc("glob,..."),
             cl::desc("Keep every value of these functions in memory, to "
                      "bisect a suspected fault"));

cl::list<std::string>
    Skip("dlhybrid-skip", cl::cat(Category), cl::CommaSeparated,
         cl::value_desc("glob,..."),
         cl::desc("Leave these functions to LLVM's own allocator"));

cl::list<std::string>
    Trace(StringRef(TraceAttribute), cl::cat(Category), cl::CommaSeparated,
          cl::value_desc("glob,..."),
          cl::desc("Print what each phase decides for these functions"));

cl::opt<bool> Stats("dlhybrid-stats", cl::cat(Category),
                    cl::desc("Print the plugin's counters at the end"));

cl::opt<bool> Quiet("dlhybrid-quiet", cl::cat(Category),
                    cl::desc("Do not warn of another target, or of an LTO link "
                             "that lacks the plugin"));

cl::opt<std::string>
    BisectionFolder("dlhybrid-bisect", cl::cat(Category),
                    cl::value_desc("folder"),
                    cl::desc("How dlhybrid-bisect steers the plugin"));

cl::opt<std::string>
    CacheKey("dlhybrid-cache-key", cl::cat(Category), cl::value_desc("text"),
             cl::desc("Does nothing but change the command line, which build "
                      "tools and caches notice"));

const EnvironmentOption AllOptions[] = {
    Effort,          Predictor, ModelPath,   Verify,
    DumpFolder,      Simplest,  Skip,        Quiet,
    BisectionFolder, CacheKey,  Frequencies, FrequencyModelPath,
    Trace,           Stats};

/// A release build of LLVM keeps a plugin's counters, but -stats prints none.
struct CounterReport {
  ~CounterReport() { PrintStatistics(errs()); }
};
ManagedStatic<CounterReport> AtShutdown;

Error readPatterns(PluginOptions &Options) {
  if (Error Failure = FunctionPatterns::create("-dlhybrid-skip", Skip)
                          .moveInto(Options.Skip))
    return Failure;
  if (Error Failure = FunctionPatterns::create("-dlhybrid-trace", Trace)
                          .moveInto(Options.Trace))
    return Failure;
  return FunctionPatterns::create("-dlhybrid-simplest", Simplest)
      .moveInto(Options.Simplest);
}

bool isBlockedByFile(StringRef Folder) {
  while (!Folder.empty() && !sys::fs::exists(Folder))
    Folder = sys::path::parent_path(Folder);
  return !Folder.empty() && !sys::fs::is_directory(Folder);
}

Error checkPaths() {
  for (const auto *Path : {&ModelPath, &FrequencyModelPath, &DumpFolder})
    if (Path->getNumOccurrences() && Path->empty())
      return createStringError("-" + Path->ArgStr + " needs a value");
  for (const auto *Path : {&ModelPath, &FrequencyModelPath})
    if (!Path->empty())
      if (std::error_code Cause =
              sys::fs::access(*Path, sys::fs::AccessMode::Exist))
        return fileError(("-" + Path->ArgStr + "=" + *Path).str(),
                         Cause.message());
  if (isBlockedByFile(DumpFolder))
    return fileError("-dlhybrid-dump=" + DumpFolder, "Not a directory");
  return Error::success();
}

Error readOptions(PluginOptions &Options) {
  if (Error Failure = readEnvironment(AllOptions))
    return Failure;
  if (Effort > MaxEffort)
    return createStringError("-dlhybrid-effort=%u: the effort is 0 to %u",
                             Effort.getValue(), MaxEffort);
  if (Stats) {
    EnableStatistics(/*DoPrintOnExit=*/false);
    // LLVM's table must be made first, so that it is destroyed last.
    ResetStatistics();
    *AtShutdown;
  }
  Options.NamesFrequencies = Frequencies.getNumOccurrences();
  Options.Quiet = Quiet;
  Options.BisectionFolder = BisectionFolder;
  Options.CacheKey = CacheKey;
  for (const auto *Path : {&ModelPath, &FrequencyModelPath})
    if (!Path->empty())
      Options.ModelFiles.push_back(*Path);
  if (Error Failure = checkPaths())
    return Failure;
  return readPatterns(Options);
}

std::string textOf(unsigned Number) { return utostr(Number); }
std::string textOf(bool Flag) { return toStringRef(Flag).str(); }

/// The linker may run in another folder.
std::string absolutePath(StringRef Path) {
  SmallString<256> Whole(Path);
  if (std::error_code Cause = sys::fs::make_absolute(Whole))
    stopHost(fileError(Path, Cause.message()));
  return std::string(Whole);
}

/// An option's attribute has its name, and its value as the user writes it.
template <typename Value>
void record(cl::opt<Value> &Option, AttrBuilder &Given) {
  if (!Option.getNumOccurrences())
    return;
  if constexpr (std::is_enum_v<Value>)
    Given.addAttribute(
        Option.ArgStr,
        Option.getParser().getOption(static_cast<unsigned>(Option.getValue())));
  else if constexpr (std::is_same_v<Value, std::string>)
    Given.addAttribute(Option.ArgStr, Option.getValue());
  else
    Given.addAttribute(Option.ArgStr, textOf(Option.getValue()));
}

[[noreturn]] void refuseRecord(const cl::Option &Option, const Function &F) {
  stopHost(fileError(F.getParent()->getModuleIdentifier(),
                     F.getName() + " has a bad value for -" + Option.ArgStr));
}

template <typename Value>
Value valueFor(cl::opt<Value> &Option, const Function &F) {
  Value Result = Option.getValue();
  if (Attribute Recorded = F.getFnAttribute(Option.ArgStr);
      Recorded.isValid() &&
      Option.getParser().parse(Option, Option.ArgStr,
                               Recorded.getValueAsString(), Result))
    refuseRecord(Option, F);
  return Result;
}

} // namespace

const PluginOptions &dlhybrid::pluginOptions() {
  static const PluginOptions Options = [] {
    PluginOptions Read;
    if (Error Failure = readOptions(Read))
      stopHost(std::move(Failure));
    return Read;
  }();
  return Options;
}

void dlhybrid::recordOptions(Module &Unit, bool IsForLinker) {
  const PluginOptions &Options = pluginOptions();
  AttrBuilder Given(Unit.getContext());
  auto RecordAll = [&](auto &...Each) { (record(Each, Given), ...); };
  RecordAll(Effort, Predictor, ModelPath, Frequencies, FrequencyModelPath,
            Verify, DumpFolder);
  if (IsForLinker && !DumpFolder.empty())
    Given.addAttribute(DumpFolder.ArgStr, absolutePath(DumpFolder));
  for (const cl::opt<std::string> *Path : {&ModelPath, &FrequencyModelPath})
    if (IsForLinker && !Path->empty())
      Given.addAttribute(Path->ArgStr, embedModel(Unit, *Path));
  for (Function &F : make_filter_range(Unit, isServed)) {
    if (Given.hasAttributes())
      F.addFnAttrs(Given);
    if (Options.Simplest.matches(F.getName()))
      F.addFnAttr(Simplest.ArgStr);
    if (Options.Trace.matches(F.getName()))
      F.addFnAttr(TraceAttribute);
  }
}

FunctionOptions dlhybrid::optionsOf(const Function &F) {
  FunctionOptions Options;
  Options.Colors = chooseColors(valueFor(Predictor, F), valueFor(ModelPath, F),
                                F.getParent());
  Options.Frequencies = chooseFrequencies(
      valueFor(Frequencies, F), valueFor(FrequencyModelPath, F), F.getParent());
  Options.Pass = {valueFor(Effort, F), Options.Colors.Predictor,
                  valueFor(DumpFolder, F), F.hasFnAttribute(Simplest.ArgStr)};
  if (Options.Pass.Effort > MaxEffort)
    refuseRecord(Effort, F);
  return Options;
}

void dlhybrid::loadModels() {
  pluginOptions();
  chooseColors(Predictor, ModelPath);
  chooseFrequencies(Frequencies, FrequencyModelPath);
}
