#include "dlhybrid/Paper/GraphFile.h"

#include "dlhybrid/Allocator/InterferenceGraph.h"
#include "dlhybrid/Allocator/ProblemFile.h"
#include "dlhybrid/Paper/GraphText.h"
#include "dlhybrid/Support/Files.h"

using namespace dlhybrid;
using namespace llvm;

static Error parseDump(StringRef Contents, StringRef Path,
                       GraphHandler Handle) {
  Expected<Problem> Function = parseProblem(Contents, Path);
  if (!Function)
    return Function.takeError();
  // Counting the edges takes time, so the nodes are checked first.
  size_t Nodes = Function->Values.size();
  uint64_t Edges = Nodes <= MaxGraphNodes ? countInterferences(*Function) : 0;
  if (Error TooLarge = checkGraphSize(Nodes, Edges))
    return fileError(Path, toString(std::move(TooLarge)));
  return Handle(buildInterferenceGraph(*Function), Path);
}

Error dlhybrid::parseGraphFile(StringRef Contents, StringRef Path,
                               GraphHandler Handle, WarningHandler Warn) {
  return looksLikeProblem(Contents)
             ? parseDump(Contents, Path, Handle)
             : parseGraphText(Contents, Path, Handle, Warn);
}
