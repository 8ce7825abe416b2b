#include "Options.h"

#include "dlhybrid/Model/Model.h"
#include "dlhybrid/Support/Fatal.h"
#include "dlhybrid/Support/Files.h"

#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/GlobPattern.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/StringSaver.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

enum class PredictorKind { Lstm, Heuristic };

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

cl::opt<std::string>
    CacheKey("dlhybrid-cache-key", cl::cat(Category), cl::value_desc("text"),
             cl::desc("Does nothing but change the command line, which build "
                      "tools and caches notice"));

cl::Option *const AllOptions[] = {&Effort,     &Predictor,
                                  &ModelPath,  &Verify,
                                  &DumpFolder, std::addressof(Simplest),
                                  &CacheKey};

Error applyFromEnvironment(StringRef Argument, ArrayRef<cl::Option *> Given) {
  auto [Name, Text] = Argument.ltrim('-').split('=');
  auto *Found = find_if(AllOptions, [Name = Name](const cl::Option *Each) {
    return Each->ArgStr == Name;
  });
  if (Found == std::end(AllOptions) || !Argument.starts_with("-"))
    return createStringError("DLHYBRID_OPTIONS: unknown option '" + Argument +
                             "'");
  cl::Option &Option = **Found;
  if (Text.empty() && Option.getValueExpectedFlag() == cl::ValueRequired)
    return createStringError("DLHYBRID_OPTIONS: '" + Argument +
                             "' needs a value, after '='");
  if (is_contained(Given, &Option))
    return Error::success();
  SmallVector<StringRef, 4> Items;
  Text.split(Items, ',', Option.getMiscFlags() & cl::CommaSeparated ? -1 : 0);
  for (StringRef Item : Items)
    if (Option.addOccurrence(0, Name, Item))
      return createStringError("DLHYBRID_OPTIONS: bad value in '" + Argument +
                               "'");
  return Error::success();
}

Error readEnvironment() {
  std::optional<std::string> Line = sys::Process::GetEnv("DLHYBRID_OPTIONS");
  if (!Line)
    return Error::success();
  SmallVector<cl::Option *> Given;
  copy_if(AllOptions, std::back_inserter(Given),
          [](const cl::Option *Each) { return Each->getNumOccurrences(); });
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Arguments;
  cl::TokenizeGNUCommandLine(*Line, Saver, Arguments);
  for (const char *Argument : Arguments)
    if (Error Failure = applyFromEnvironment(Argument, Given))
      return Failure;
  return Error::success();
}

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

Error chooseSimplest(PassSettings &Settings) {
  std::vector<GlobPattern> Patterns;
  for (const std::string &Text : Simplest) {
    Expected<GlobPattern> Pattern = GlobPattern::create(Text);
    if (!Pattern)
      return createStringError("-dlhybrid-simplest=" + Text + ": " +
                               toString(Pattern.takeError()));
    Patterns.push_back(std::move(*Pattern));
  }
  Settings.IsSimplest = [Patterns = std::move(Patterns)](StringRef Name) {
    return any_of(Patterns,
                  [&](const GlobPattern &Each) { return Each.match(Name); });
  };
  return Error::success();
}

bool isBlockedByFile(StringRef Folder) {
  while (!Folder.empty() && !sys::fs::exists(Folder))
    Folder = sys::path::parent_path(Folder);
  return !Folder.empty() && !sys::fs::is_directory(Folder);
}

Error checkPaths() {
  for (const auto *Path : {&ModelPath, &DumpFolder})
    if (Path->getNumOccurrences() && Path->empty())
      return createStringError("-" + Path->ArgStr + " needs a value");
  if (!ModelPath.empty())
    if (std::error_code Cause =
            sys::fs::access(ModelPath, sys::fs::AccessMode::Exist))
      return fileError("-dlhybrid-model=" + ModelPath, Cause.message());
  if (isBlockedByFile(DumpFolder))
    return fileError("-dlhybrid-dump=" + DumpFolder, "Not a directory");
  return Error::success();
}

Error readOptions(PluginOptions &Options) {
  if (Error Failure = readEnvironment())
    return Failure;
  if (Effort > MaxEffort)
    return createStringError("-dlhybrid-effort=%u: the effort is 0 to %u",
                             Effort.getValue(), MaxEffort);
  Options.Verify = Verify;
  Options.Pass.Effort = Effort;
  Options.Pass.DumpFolder = DumpFolder;
  if (Error Failure = checkPaths())
    return Failure;
  return chooseSimplest(Options.Pass);
}

const PluginOptions &optionsWithoutModel() {
  static const PluginOptions Options = [] {
    PluginOptions Read;
    if (Error Failure = readOptions(Read))
      stopHost(std::move(Failure));
    return Read;
  }();
  return Options;
}

} // namespace

void dlhybrid::checkOptions() { optionsWithoutModel(); }

const PluginOptions &dlhybrid::pluginOptions() {
  static const PluginOptions Options = [] {
    PluginOptions Read = optionsWithoutModel();
    if (Error Failure = chooseModel().moveInto(Read.Pass.Predictor))
      stopHost(std::move(Failure));
    return Read;
  }();
  return Options;
}
