#include "dlhybrid/Paper/Reading.h"

using namespace llvm;

Error dlhybrid::checkGraphSize(uint64_t Nodes, uint64_t Edges) {
  if (Nodes <= MaxGraphNodes && Edges <= MaxGraphEdges)
    return Error::success();
  return createStringError("the graph has too many " +
                           Twine(Nodes > MaxGraphNodes ? "nodes" : "edges") +
                           "; the limit is " + Twine(MaxGraphNodes) +
                           " nodes and " + Twine(MaxGraphEdges) + " edges");
}
