#include "dlhybrid/Paper/Reading.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;
using namespace llvm;

Error dlhybrid::checkGraphSize(uint64_t Nodes, uint64_t Edges) {
  if (Nodes <= MaxGraphNodes && Edges <= MaxGraphEdges)
    return Error::success();
  return createStringError("the graph has too many " +
                           Twine(Nodes > MaxGraphNodes ? "nodes" : "edges") +
                           "; the limit is " + Twine(MaxGraphNodes) +
                           " nodes and " + Twine(MaxGraphEdges) + " edges");
}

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
