// Completes what is known of a function's block counts, by the rule that what
// enters a block leaves it.
#ifndef DLHYBRID_LIB_COMPARE_PROBE_FLOW_H
#define DLHYBRID_LIB_COMPARE_PROBE_FLOW_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/GraphTraits.h"
#include "llvm/ADT/SmallVector.h"

#include <optional>
#include <vector>

namespace dlhybrid {

/// A control-flow graph whose entry is node 0.
class Flow {
public:
  using Edge = std::pair<unsigned, unsigned>;

  /// Nodes are numbered as they are added.
  unsigned addNode() {
    Nodes.emplace_back();
    return Nodes.size() - 1;
  }
  void addEdge(unsigned From, unsigned To);

  /// A node's count is taken to be the median of its votes.
  void vote(unsigned Node, double Count) { Nodes[Node].Votes.push_back(Count); }
  bool hasVotes(unsigned Node) const { return !Nodes[Node].Votes.empty(); }

  /// Finds the consistent counts that are nearest to the votes.
  void solve();
  double count(unsigned Node) const { return Nodes[Node].Count; }
  double count(Edge Jump) const { return EdgeCounts.lookup(Jump); }

  /// The processor time that solving has taken, which is not the compiler's.
  static inline double SolvingSeconds = 0;

private:
  struct Node {
    llvm::SmallVector<unsigned, 2> Successors, Predecessors;
    llvm::SmallVector<double, 4> Votes;
    double Count = 0;
  };

  std::vector<unsigned> findNodesOnPaths() const;

  std::vector<Node> Nodes;
  llvm::DenseMap<Edge, double> EdgeCounts;
};

/// The Flow of a function of IR or of machine code.
template <typename Block> class FunctionFlow : public Flow {
public:
  template <typename Function> explicit FunctionFlow(const Function &F) {
    for (const Block &Each : F)
      Numbers[&Each] = addNode();
  }

  template <typename Function> void addEdges(const Function &F) {
    for (const Block &Each : F)
      for (const Block *Next : llvm::children<const Block *>(&Each))
        addEdge(node(&Each), node(Next));
  }

  unsigned node(const Block *Which) const { return Numbers.lookup(Which); }

private:
  llvm::DenseMap<const Block *, unsigned> Numbers;
};

} // namespace dlhybrid

#endif
