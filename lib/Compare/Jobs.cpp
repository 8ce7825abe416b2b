#include "dlhybrid/Compare/Jobs.h"

#include "dlhybrid/Support/Files.h"
#include "dlhybrid/Support/Tool.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"

using namespace llvm;
using namespace dlhybrid;

namespace {

struct DatabaseEntry {
  std::string Directory, File;
  std::optional<std::string> Command;
  std::optional<Arguments> Words;
};

bool fromJSON(const json::Value &Value, DatabaseEntry &Entry, json::Path At) {
  json::ObjectMapper Fields(Value, At);
  return Fields && Fields.map("file", Entry.File) &&
         Fields.mapOptional("directory", Entry.Directory) &&
         Fields.map("command", Entry.Command) &&
         Fields.map("arguments", Entry.Words);
}

} // namespace

static constexpr StringRef MissingDatabase = R"(no such file. To make one:
  make or autotools  make clean; bear -- make
  CMake              configure with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON
  Meson              it is in the build folder
For cargo, build with RUSTFLAGS=--emit=llvm-bc, and name the .bc files in
target/release/deps)";

static std::string resolve(StringRef Directory, StringRef File) {
  SmallString<256> Path(sys::path::is_absolute(File) ? "" : Directory);
  sys::path::append(Path, File);
  if (sys::fs::make_absolute(Path))
    return File.str();
  sys::path::remove_dots(Path);
  return std::string(Path);
}

static bool isSource(StringRef File) {
  return is_contained(
      {".c", ".i", ".cc", ".cp", ".cpp", ".cxx", ".c++", ".C", ".CPP", ".ii"},
      sys::path::extension(File));
}

static bool isIR(StringRef File) {
  return is_contained({".bc", ".ll"}, sys::path::extension(File));
}

static Expected<Arguments> expandResponseFiles(ArrayRef<std::string> Words,
                                               StringRef Directory) {
  SmallVector<const char *> Expanded;
  for (const std::string &Word : Words)
    Expanded.push_back(Word.c_str());
  BumpPtrAllocator Strings;
  cl::ExpansionContext Context(Strings, cl::TokenizeGNUCommandLine);
  if (Error Failure =
          Context.setCurrentDir(Directory).expandResponseFiles(Expanded))
    return std::move(Failure);
  return Arguments(Expanded.begin(), Expanded.end());
}

static Error takeFlags(CompileJob &Job, const DatabaseEntry &Entry) {
  if (!Entry.Words && !Entry.Command)
    return createStringError("its entry has no \"command\" or \"arguments\"");
  Expected<Arguments> Words = Entry.Words ? Expected<Arguments>(*Entry.Words)
                                          : splitCommand(*Entry.Command);
  if (!Words)
    return Words.takeError();
  auto Flags = expandResponseFiles(replaceCompiler(*Words), Job.Directory);
  if (!Flags)
    return Flags.takeError();
  Job.Flags = keepCodeFlags(*Flags);
  Job.OurOptions = findOurOptions(*Flags);
  erase_if(Job.Flags, [&](const std::string &Word) {
    std::string Path = resolve(Job.Directory, Word);
    bool IsInput = Path == Job.Path || sys::fs::equivalent(Path, Job.Path);
    if (IsInput)
      Job.Spelling = Word;
    return IsInput;
  });
  return Error::success();
}

static CompileJob makeJob(const DatabaseEntry &Entry, StringRef Database) {
  CompileJob Job;
  Job.Directory =
      resolve(resolve("", sys::path::parent_path(Database)), Entry.Directory);
  Job.Name = Job.Path = resolve(Job.Directory, Entry.File);
  Job.HasForeignFlags = true;
  Job.Fault = toString(takeFlags(Job, Entry));
  return Job;
}

static bool makesPrecompiledHeader(const CompileJob &Job) {
  return any_of(Job.Flags, [](StringRef Flag) {
    return Flag.ends_with("c-header") || Flag.ends_with("c++-header");
  });
}

static Error addDatabase(StringRef Path, std::vector<CompileJob> &Jobs) {
  auto File = readFile(Path);
  if (!File)
    return File.takeError();
  StringRef Text = (*File)->getBuffer();
  Text.consume_front("\xEF\xBB\xBF");
  auto Entries = json::parse<std::vector<DatabaseEntry>>(Text, "entries");
  if (!Entries)
    return fileError(Path, "not a compilation database: " +
                               toString(Entries.takeError()));
  size_t JobsBefore = Jobs.size();
  for (const DatabaseEntry &Entry : *Entries) {
    CompileJob Job = makeJob(Entry, Path);
    if (isSource(Entry.File) && !makesPrecompiledHeader(Job))
      Jobs.push_back(std::move(Job));
  }
  if (Jobs.size() == JobsBefore)
    return fileError(Path, "lists no C or C++ file");
  return Error::success();
}

static CompileJob makeJob(const std::string &File) {
  CompileJob Job;
  Job.Name = Job.Spelling = File;
  Job.Path = resolve("", File);
  Job.IsIR = isIR(File);
  if (auto Failure = sys::fs::access(File, sys::fs::AccessMode::Exist))
    Job.Fault = Failure.message();
  else if (!Job.IsIR && !isSource(File))
    Job.Fault =
        "not C, C++, LLVM IR (.bc, .ll) or a compilation database (.json)";
  return Job;
}

/// A build may compile a file for both a static and a shared library.
static void dropRepeats(std::vector<CompileJob> &Jobs) {
  StringSet<> Seen;
  erase_if(Jobs, [&](const CompileJob &Job) {
    SmallString<256> Real;
    return Job.Fault.empty() && !sys::fs::real_path(Job.Path, Real) &&
           !Seen.insert(Real).second;
  });
}

/// At -O0 clang uses neither allocator, so there would be nothing to compare.
static void addFlags(MutableArrayRef<CompileJob> Jobs, const Arguments &Flags) {
  unsigned Raised = 0;
  for (CompileJob &Job : Jobs) {
    if (Job.IsIR || !Job.Fault.empty())
      continue;
    append_range(Job.Flags, keepCodeFlags(Flags));
    append_range(Job.OurOptions, findOurOptions(Flags));
    if (optimizes(Job.Flags))
      continue;
    Raised += Job.HasForeignFlags || is_contained(Job.Flags, "-O0");
    Job.Flags.emplace_back("-O2");
  }
  if (Raised)
    reportWarning("using -O2 for " + Twine(Raised) +
                  (Raised == 1 ? " file" : " files") +
                  " whose flags do not optimise");
}

Expected<std::vector<CompileJob>>
dlhybrid::collectJobs(ArrayRef<std::string> Inputs,
                      ArrayRef<std::string> Flags) {
  std::vector<CompileJob> Jobs;
  for (const std::string &Input : Inputs) {
    SmallString<256> Path(Input);
    if (sys::fs::is_directory(Path))
      sys::path::append(Path, "compile_commands.json");
    if (sys::path::filename(Path) == "compile_commands.json" &&
        !sys::fs::exists(Path))
      return fileError(Path, MissingDatabase);
    if (sys::path::extension(Path) != ".json")
      Jobs.push_back(makeJob(Input));
    else if (Error Failure = addDatabase(Path, Jobs))
      return std::move(Failure);
  }
  auto Expanded = expandResponseFiles(Flags, "");
  if (!Expanded)
    return Expanded.takeError();
  dropRepeats(Jobs);
  addFlags(Jobs, *Expanded);
  return Jobs;
}
