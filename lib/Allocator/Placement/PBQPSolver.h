#ifndef DLHYBRID_LIB_ALLOCATOR_PLACEMENT_PBQPSOLVER_H
#define DLHYBRID_LIB_ALLOCATOR_PLACEMENT_PBQPSOLVER_H

#include "Pieces/CostModel.h"

#include "llvm/ADT/ArrayRef.h"

namespace dlhybrid {

/// Chooses one of a few options for each node of a graph, so that the nodes'
/// and the edges' prices are least together.
///
/// A node with one or two neighbors can be replaced by prices on them, and
/// chosen once they are known. That solves most control flow exactly, in linear
/// time. What remains is settled by a few sweeps of min-sum messages.
class PBQPSolver {
public:
  static constexpr unsigned MaxOptions = 8;
  using Four = float __attribute__((vector_size(16)));

  /// A price for each option of a node. Those past its count mean nothing.
  union Row {
    Four Halves[2];
    Price Items[MaxOptions];
  };
  using Table = std::array<Row, MaxOptions>;

  /// Starts on a graph with that many edges.
  void clear(size_t EdgeCount);
  void addNode(const Row &Prices, unsigned OptionCount);
  void addPrices(uint32_t Index, const Row &More);
  /// The table has a row for each option of Later, the node with the higher
  /// number.
  void addEdge(uint32_t Later, uint32_t Earlier, const Table &Prices);

  /// Among equal options it takes the first. Returns the work done.
  uint64_t solve();
  unsigned choiceOf(uint32_t Index) const { return Nodes[Index].Choice; }

private:
  /// Each edge is two halves, 2 * Edge at its later node and 2 * Edge + 1 at
  /// its earlier one.
  using HalfId = uint32_t;

  struct Node {
    Row Prices;
    uint32_t OptionCount;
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
  Price priceAt(HalfId Id, unsigned Own, unsigned Other) const {
    const Table &Prices = Tables[Id / 2];
    return Id % 2 ? Prices[Other].Items[Own] : Prices[Own].Items[Other];
  }
  const Table &rowsOfOwner(HalfId Id, Table &Scratch) const;
  void attach(uint32_t Index);
  void detach(HalfId Id);
  void eliminate(uint32_t Index);
  void absorb(uint32_t Index, HalfId Id);
  void bridge(uint32_t Index, HalfId ToLater, HalfId ToEarlier);
  void settleCore();
  void sendAll(uint32_t Index, bool Forward);
  void choose(uint32_t Index, Row Prices);

  std::vector<Node> Nodes;
  std::vector<Half> Halves;
  /// Only grows, so that no table is initialized twice.
  std::vector<Table> Tables;
  std::vector<uint32_t> Pending, Core;
  std::vector<Step> Steps;
  /// For each half of the core, the message to its owner.
  std::vector<Row> Messages;
  uint64_t Work = 0;
};

} // namespace dlhybrid

#endif
