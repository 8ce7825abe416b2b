// Seeds: test/lit/paper/Inputs/*.col test/lit/paper/Inputs/*.g6
// Seeds: test/lit/paper/Inputs/*.graphs
#include "dlhybrid/Graph/ColorCorrection.h"
#include "dlhybrid/Paper/DataSet.h"
#include "dlhybrid/Paper/Graph6.h"
#include "dlhybrid/Paper/GraphFile.h"

using namespace dlhybrid;
using llvm::Twine;

static void ignore(const Twine &) {}

static llvm::Error useGraph(const Graph &G, const Twine &) {
  if (G.nodeCount() > 300)
    return llvm::Error::success();
  Coloring Colors(G.nodeCount());
  correctColoring(G, Colors);
  if (!findInvalidEdges(G, Colors).empty() ||
      !(llvm::cantFail(parseGraph6(toGraph6(G), ignore)) == G))
    std::abort();
  return llvm::Error::success();
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  llvm::StringRef Text(reinterpret_cast<const char *>(Data), Size);
  llvm::consumeError(parseGraphFile(Text, "input", useGraph, ignore));
  llvm::consumeError(parseDataSet(Text, "input").takeError());
  return 0;
}
