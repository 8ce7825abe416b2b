#include "dlhybrid/Compare/Profile.h"
#include "Process.h"

#include "dlhybrid/Support/Files.h"

#include "llvm/ProfileData/InstrProfReader.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/VirtualFileSystem.h"

using namespace dlhybrid;
using namespace llvm;

static Expected<Arguments> findProfiles(const std::string &Input) {
  if (auto Failure = sys::fs::access(Input, sys::fs::AccessMode::Exist))
    return fileError(Input, Failure.message());
  if (!sys::fs::is_directory(Input))
    return Arguments{Input};
  std::map<std::string, Arguments> ByExtension;
  std::error_code Failure;
  for (sys::fs::directory_iterator File(Input, Failure), End;
       !Failure && File != End; File.increment(Failure))
    ByExtension[sys::path::extension(File->path()).str()].push_back(
        File->path());
  if (Failure)
    return fileError(Input, Failure.message());
  // A merged profile beside the raw ones would count their runs twice.
  for (const char *Extension : {".profraw", ".profdata"})
    if (ByExtension.count(Extension))
      return ByExtension[Extension];
  return fileError(Input, "the folder holds no .profraw or .profdata file");
}

Error Profile::open(const std::string &Input, const std::string &Profdata) {
  Expected<Arguments> Files = findProfiles(Input);
  if (!Files)
    return Files.takeError();
  if (Error Failure = Folder.create())
    return Failure;
  Arguments Command = {Profdata, "merge", "-o", path(), "--"};
  append_range(Command, *Files);
  if (Error Failure = execute(Command, "", Folder.path("log")).takeError())
    return fileError(Input, "not a profile from -fprofile-generate or "
                            "-fprofile-instr-generate:\n" +
                                toString(std::move(Failure)));
  if (Error Failure = readSpellings())
    return fileError(Input, toString(std::move(Failure)));
  return Error::success();
}

Error Profile::readSpellings() {
  auto Reader = InstrProfReader::create(path(), *vfs::getRealFileSystem());
  if (!Reader)
    return Reader.takeError();
  bool HasRun = false;
  for (const NamedInstrProfRecord &Record : **Reader) {
    HasRun |= any_of(Record.Counts, [](uint64_t Count) { return Count; });
    if (StringRef File = getParsedIRPGOName(Record.Name).first; !File.empty())
      Spellings.emplace(File);
  }
  if (Error Failure = (*Reader)->getError())
    return Failure;
  return HasRun ? Error::success()
                : createStringError("the profile holds no counts");
}

std::string Profile::spellingOf(StringRef SourcePath) const {
  std::string Best;
  // More folders in common count first, and then fewer others.
  std::pair<ptrdiff_t, ptrdiff_t> BestFit;
  for (const std::string &Spelling : Spellings) {
    auto First = sys::path::rbegin(Spelling), End = sys::path::rend(Spelling);
    auto Differing = std::mismatch(First, End, sys::path::rbegin(SourcePath),
                                   sys::path::rend(SourcePath))
                         .first;
    std::pair Fit(std::distance(First, Differing),
                  -std::distance(Differing, End));
    if (Fit.first && Fit > BestFit)
      std::tie(Best, BestFit) = std::pair(Spelling, Fit);
  }
  return Best;
}
