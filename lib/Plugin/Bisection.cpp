// The plugin's half of dlhybrid-bisect. Without -dlhybrid-bisect it does
// nothing.
#include "ModuleEdit.h"
#include "OptOuts.h"
#include "Options.h"

#include "dlhybrid/CodeGen/Served.h"
#include "dlhybrid/Support/Bisection.h"
#include "dlhybrid/Support/Fatal.h"
#include "dlhybrid/Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"

using namespace dlhybrid;
using namespace llvm;

/// One write, so that the lines of parallel compilers do not mix.
static Error append(const std::string &Path, StringRef Lines) {
  std::error_code Failure;
  raw_fd_ostream Out(Path, Failure, sys::fs::OF_Append);
  if (!Failure) {
    Out.SetUnbuffered();
    Out << Lines;
    Failure = Out.error();
    Out.clear_error();
  }
  return Failure ? fileError(Path, Failure.message()) : Error::success();
}

void dlhybrid::applyBisectionStep(Module &Unit) {
  const std::string &Folder = pluginOptions().BisectionFolder;
  if (Folder.empty())
    return;
  auto List = readFile((Folder + "/" + BisectionAllowedFile).str());
  if (!List)
    stopHost(List.takeError());
  StringSet<> Allowed;
  for (StringRef Name : split((*List)->getBuffer(), '\n'))
    Allowed.insert(Name);
  std::string Seen;
  for (Function &F : Unit) {
    if (!isServed(F) || F.isDeclarationForLinker())
      continue;
    StringRef Name = sourceSymbol(F.getName());
    Seen += (Name + "\n").str();
    if (!Allowed.contains(Name))
      markSkipped(F, "dlhybrid-bisect");
  }
  if (Error Failure = append((Folder + "/" + BisectionSeenFile).str(), Seen))
    stopHost(std::move(Failure));
}
