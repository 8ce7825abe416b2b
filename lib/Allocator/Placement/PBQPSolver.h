#ifndef DLHYBRID_LIB_ALLOCATOR_PLACEMENT_PBQPSOLVER_H
#define DLHYBRID_LIB_ALLOCATOR_PLACEMENT_PBQPSOLVER_H

#include "Placement/PriceRow.h"

namespace dlhybrid {

/// Chooses one of a few options for each node of a graph, so that the nodes'
/// and the edges' prices are least together.
///
/// A node with one or two neighbors can be replaced by prices on them, and
/// chosen once they are known. That solves most control flow exactly, in linear
/// time. What remains is settled by a few sweeps of min-sum messages.
class PBQPSolver {
public:
  /// Starts on a graph of at most that size.
  void clear(size_t MostNodes, size_t MostEdges);
  /// An option that the node lacks is Forbidden. Returns the node's number.
  uint32_t addNode(const PriceRow &Prices) {
    Nodes[NodeCount] = {Prices};
    return NodeCount++;
  }
  void addPrices(uint32_t Index, const PriceRow &More) {
    Nodes[Index].Prices += More;
  }
  /// The prices of the next edge, with a row for each option of its later node.
  PriceTable &nextTable() { return Tables[EdgeCount]; }
  void addEdge(uint32_t Later, uint32_t Earlier);

  /// Among equal options it takes the first. Returns the work done.
  uint64_t solve();
  unsigned choiceOf(uint32_t Index) const { return Nodes[Index].Choice; }

private:
  /// Each edge is two halves, 2 * Edge at its later node and 2 * Edge + 1 at
  /// its earlier one.
  using HalfId = uint32_t;

  struct Node {
    PriceRow Prices;
    uint32_t Degree = 0;
    HalfId First = NoId;
    uint8_t Choice = 0;
    bool IsEliminated = false;
  };
  struct Half {
    uint32_t Owner;
    HalfId Previous, Next;
  };
  /// A node that is gone, and the halves that it had.
  struct Step {
    uint32_t Index;
    HalfId Halves[2];
  };

  uint32_t neighborAt(HalfId Id) const { return Halves[Id ^ 1].Owner; }
  PriceRow pricesBeside(HalfId Id, unsigned Other) const;
  const PriceTable &rowsOfOwner(HalfId Id, PriceTable &Scratch) const;
  void attach(HalfId Id, uint32_t Index);
  void detach(HalfId Id);
  Step eliminate(uint32_t Index);
  void bridge(uint32_t Index, HalfId ToLater, HalfId ToEarlier);
  void settleCore();
  void sendAll(uint32_t Index, bool Forward);

  /// These only grow, so that a small graph allocates nothing.
  std::vector<Node> Nodes;
  std::vector<Half> Halves;
  llvm::SmallVector<PriceTable, 0> Tables;
  std::vector<Step> Steps;
  uint32_t NodeCount = 0, EdgeCount = 0;
  llvm::SmallVector<uint32_t> Pending, Core;
  /// For each half of the core, the message to its owner.
  llvm::SmallVector<PriceRow, 0> Messages;
  uint64_t Work = 0;
};

} // namespace dlhybrid

#endif
