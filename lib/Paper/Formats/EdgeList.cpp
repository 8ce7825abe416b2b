#include "Formats/EdgeList.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;
using namespace llvm;

Graph dlhybrid::buildGraph(unsigned NodeCount, ArrayRef<Graph::Edge> Edges,
                           WarningHandler Warn) {
  Graph G(NodeCount, Edges);
  size_t Loops =
      count_if(Edges, [](Graph::Edge E) { return E.First == E.Second; });
  if (Loops)
    Warn("dropped " + countOf(Loops, "self-loop"));
  if (size_t Repeats = Edges.size() - Loops - G.edgeCount())
    Warn("dropped " + countOf(Repeats, "repeated edge"));
  return G;
}

std::string dlhybrid::countOf(uint64_t Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}
