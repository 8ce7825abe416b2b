// What the readers of all formats share.
#ifndef DLHYBRID_PAPER_READING_H
#define DLHYBRID_PAPER_READING_H

#include "dlhybrid/Graph/Graph.h"

#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Error.h"

namespace dlhybrid {

constexpr unsigned MaxGraphNodes = 100000;
/// An edge counts as often as the file lists it.
constexpr unsigned MaxGraphEdges = 50000000;

/// Refuses a graph past the size limit.
llvm::Error checkGraphSize(uint64_t Nodes, uint64_t Edges);

/// Receives each graph of a file, and a name that tells it from the others.
using GraphHandler =
    llvm::function_ref<llvm::Error(const Graph &, const llvm::Twine &Name)>;
using WarningHandler = llvm::function_ref<void(const llvm::Twine &)>;

/// Makes a graph of a file's edges, and warns of the loops and repeats.
Graph buildGraph(unsigned NodeCount, llvm::ArrayRef<Graph::Edge> Edges,
                 WarningHandler Warn);

/// "1 edge", "2 edges".
std::string countOf(uint64_t Count, llvm::StringRef Noun);

} // namespace dlhybrid

#endif
