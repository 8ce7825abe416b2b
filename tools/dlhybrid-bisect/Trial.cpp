#include "Trial.h"

#include "dlhybrid/Support/Bisection.h"
#include "dlhybrid/Support/Files.h"
#include "dlhybrid/Support/TemporaryFolder.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

#include <cstdlib>

using namespace dlhybrid;
using namespace llvm;

static void steerCompilers(StringRef Folder) {
  static const std::string UsersOptions =
      sys::Process::GetEnv("DLHYBRID_OPTIONS").value_or("");
  std::string Options = UsersOptions + " -dlhybrid-bisect=";
  raw_string_ostream Out(Options);
  sys::printArg(Out, Folder, /*Quote=*/true);
  setenv("DLHYBRID_OPTIONS", Options.c_str(), /*replace=*/1);
  setenv("CCACHE_DISABLE", "1", /*replace=*/1);
  setenv("SCCACHE_RECACHE", "1", /*replace=*/1);
}

static Expected<bool> runScript(ArrayRef<std::string> Command, StringRef Log) {
  const std::string &Script = Command.front();
  auto Program = sys::findProgramByName(Script);
  if (!Program)
    return fileError(Script, "not on the PATH; for a file here, write ./" +
                                 Twine(Script));
  if (auto Failure = sys::fs::access(*Program, sys::fs::AccessMode::Execute))
    return fileError(Script, Failure.message());
  // The shell also runs a script that has no #! line.
  SmallVector<StringRef> Words = {"/bin/sh", "-c", R"(exec "$0" "$@")"};
  append_range(Words, Command);
  int Status = sys::ExecuteAndWait(Words.front(), Words, std::nullopt,
                                   {StringRef(), Log, Log});
  // LLVM gives -1 for the shell's 126 and 127.
  constexpr int CannotRun = -1, CannotTell = 125;
  if (Status == CannotRun || Status == CannotTell)
    return fileError(Script, Status == CannotRun
                                 ? "it, or a command in it, cannot be run"
                                 : "it cannot tell good from bad (status 125)");
  return Status == 0;
}

static std::string lastLines(StringRef Path) {
  constexpr size_t Shown = 20;
  auto File = expectedToOptional(readFile(Path));
  if (!File)
    return "";
  SmallVector<StringRef> Lines;
  (*File)->getBuffer().rtrim().split(Lines, '\n', -1, /*KeepEmpty=*/false);
  std::string Text;
  for (StringRef Line : ArrayRef(Lines).take_back(Shown))
    Text += ("\n  " + Line).str();
  return Text;
}

Expected<Trial> dlhybrid::runTrial(ArrayRef<std::string> Command,
                                   ArrayRef<std::string> Allowed) {
  TemporaryFolder Folder;
  if (Error Failure = Folder.create())
    return std::move(Failure);
  std::string Seen = Folder.path(BisectionSeenFile), Log = Folder.path("log");
  if (Error Failure = joinErrors(
          writeFile(Folder.path(BisectionAllowedFile), join(Allowed, "\n")),
          writeFile(Seen, "")))
    return std::move(Failure);
  steerCompilers(Folder.path());

  Expected<bool> IsGood = runScript(Command, Log);
  Trial Result;
  Result.Output = lastLines(Log);
  if (!IsGood)
    return createStringError(toString(IsGood.takeError()) + Result.Output);
  Result.IsGood = *IsGood;
  auto Names = readFile(Seen);
  if (!Names)
    return Names.takeError();
  for (StringRef Name : split((*Names)->getBuffer(), '\n'))
    if (!Name.empty())
      Result.Compiled.emplace(Name);
  return Result;
}
