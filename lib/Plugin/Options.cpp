#include "Options.h"
#include "Environment.h"

#include "dlhybrid/Frequency/Frequencies.h"
#include "dlhybrid/Model/Model.h"
#include "dlhybrid/Support/Fatal.h"
#include "dlhybrid/Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SHA256.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

enum class PredictorKind { Lstm, Heuristic };
enum class FrequencySource { Model, Rules, LLVM };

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

cl::opt<bool> Verify("dlhybrid-verify", cl::cat(Category),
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
    BisectionFolder, CacheKey,  Frequencies, FrequencyModelPath};

Expected<const Model *> chooseModel() {
  if (Predictor == PredictorKind::Heuristic)
    return nullptr;
  if (!ModelPath.getNumOccurrences())
    return &builtinModel();
  Expected<std::unique_ptr<Model>> Loaded = loadModel(ModelPath);
  if (!Loaded)
    return Loaded.takeError();
  // It is never destroyed, since libtorch may be gone before we are.
  return Loaded->release();
}

/// A model goes by the start of its file's SHA-256.
std::string nameByHash(StringRef Role, StringRef Hash) {
  return (Role + " " + Hash.take_front(16)).str();
}

Expected<std::string> nameByContents(StringRef Role, StringRef Path) {
  auto File = readFile(Path);
  if (!File)
    return File.takeError();
  auto Hash = SHA256::hash(arrayRefFromStringRef((*File)->getBuffer()));
  return nameByHash(Role, toHex(Hash, /*LowerCase=*/true));
}

Expected<std::string> nameModel() {
  if (Predictor == PredictorKind::Heuristic)
    return "no model";
  if (!ModelPath.getNumOccurrences())
    return nameByHash("model", DLHYBRID_SHA256_ALLOCATOR);
  return nameByContents("model", ModelPath);
}

/// Returns the name of what it chose.
Expected<std::string> chooseFrequencies(PluginOptions &Options) {
  if (Frequencies == FrequencySource::LLVM)
    return "frequencies llvm";
  if (Frequencies == FrequencySource::Rules) {
    Options.CreateBranchScorer = createBranchRules;
    return "frequencies rules";
  }
  if (!FrequencyModelPath.getNumOccurrences()) {
    Options.CreateBranchScorer = [] {
      return builtinFrequencyModel().createBranchScorer();
    };
    return nameByHash("frequencies", DLHYBRID_SHA256_FREQUENCIES);
  }
  Expected<std::unique_ptr<Model>> Loaded =
      loadFrequencyModel(FrequencyModelPath);
  if (!Loaded)
    return Loaded.takeError();
  Options.CreateBranchScorer = [Kept = Loaded->release()] {
    return Kept->createBranchScorer();
  };
  return nameByContents("frequencies", FrequencyModelPath);
}

Error readPatterns(PluginOptions &Options) {
  if (Error Failure = FunctionPatterns::create("-dlhybrid-skip", Skip)
                          .moveInto(Options.Skip))
    return Failure;
  if (Error Failure = FunctionPatterns::create("-dlhybrid-simplest", Simplest)
                          .moveInto(Options.Simplest))
    return Failure;
  Options.Pass.IsSimplest = [Patterns = Options.Simplest](StringRef Name) {
    return Patterns.matches(Name);
  };
  return Error::success();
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
  Options.Verify = Verify;
  Options.NamesFrequencies = Frequencies.getNumOccurrences();
  Options.Quiet = Quiet;
  Options.BisectionFolder = BisectionFolder;
  Options.Pass.Effort = Effort;
  Options.Pass.DumpFolder = DumpFolder;
  if (Error Failure = checkPaths())
    return Failure;
  return readPatterns(Options);
}

} // namespace

const PluginOptions &dlhybrid::optionsWithoutModel() {
  static const PluginOptions Options = [] {
    PluginOptions Read;
    if (Error Failure = readOptions(Read))
      stopHost(std::move(Failure));
    return Read;
  }();
  return Options;
}

const PluginOptions &dlhybrid::pluginOptions() {
  static const PluginOptions Options = [] {
    PluginOptions Read = optionsWithoutModel();
    if (Error Failure = chooseModel().moveInto(Read.Pass.Predictor))
      stopHost(std::move(Failure));
    if (Error Failure = nameModel().moveInto(Read.ModelNames.emplace_back()))
      stopHost(std::move(Failure));
    if (Error Failure =
            chooseFrequencies(Read).moveInto(Read.ModelNames.emplace_back()))
      stopHost(std::move(Failure));
    return Read;
  }();
  return Options;
}
