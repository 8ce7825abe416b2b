// Branch and bound, with a greedy colouring of the candidates as the bound.
#include "dlhybrid/Paper/Clique.h"

#include "dlhybrid/Paper/Greedy.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;
using llvm::BitVector;
using Node = Graph::Node;

namespace {

/// Looks among a few nodes, whose adjacency matrix is small, for a clique
/// larger than SizeToBeat.
class LocalSearch {
public:
  LocalSearch(const Graph &G, size_t SizeToBeat, Budget &Work)
      : Adjacent(G.nodeCount(), BitVector(G.nodeCount())),
        SizeToBeat(SizeToBeat), Work(Work) {
    for (Node N : G.nodes())
      for (Node Neighbor : G.neighbors(N))
        Adjacent[N].set(Neighbor);
    extend(BitVector(G.nodeCount(), true));
  }

  /// Empty if there is none.
  llvm::ArrayRef<Node> best() const { return Best; }

private:
  /// Each candidate, with a bound on the cliques among it and those before it.
  std::vector<std::pair<Node, unsigned>> bound(BitVector Candidates) {
    std::vector<std::pair<Node, unsigned>> Bounded;
    Bounded.reserve(Candidates.count());
    for (unsigned Colors = 1; Candidates.any(); ++Colors) {
      Independent = Candidates;
      for (int N = Independent.find_first(); N >= 0;
           N = Independent.find_next(N)) {
        Independent.reset(Adjacent[N]);
        Candidates.reset(N);
        Bounded.emplace_back(N, Colors);
      }
    }
    Work.spend(50 + Bounded.size() * (12 + Adjacent.size() / 128));
    return Bounded;
  }

  void extend(BitVector Candidates) {
    if (Candidates.none() && Current.size() > SizeToBeat) {
      Best = Current;
      SizeToBeat = Best.size();
    }
    std::vector<std::pair<Node, unsigned>> Bounded = bound(Candidates);
    for (auto [N, Bound] : llvm::reverse(Bounded)) {
      if (Current.size() + Bound <= SizeToBeat || Work.isSpent())
        return;
      BitVector Common = Candidates;
      Common &= Adjacent[N];
      Current.push_back(N);
      extend(std::move(Common));
      Current.pop_back();
      Candidates.reset(N);
    }
  }

  std::vector<BitVector> Adjacent;
  BitVector Independent;
  std::vector<Node> Current, Best;
  size_t SizeToBeat;
  Budget &Work;
};

} // namespace

static std::vector<Node> findCliqueGreedily(const Graph &G,
                                            llvm::ArrayRef<Node> Order) {
  std::vector<Node> Clique;
  for (Node N : Order)
    if (llvm::all_of(Clique, [&](Node Member) { return G.hasEdge(N, Member); }))
      Clique.push_back(N);
  return Clique;
}

/// The work of taking the subgraph on Nodes.
static uint64_t subgraphCost(const Graph &G, llvm::ArrayRef<Node> Nodes) {
  uint64_t Steps = G.nodeCount() / 8;
  for (Node N : Nodes)
    Steps += 4 * G.degree(N);
  return Steps;
}

std::vector<Node> dlhybrid::findLargeClique(const Graph &G, Budget &Work) {
  std::vector<Node> Order = smallestLastOrder(G);
  std::vector<Node> Best = findCliqueGreedily(G, Order);
  // Each clique is found from its last node, which has few earlier neighbours.
  BitVector Visited(G.nodeCount());
  for (Node Last : Order) {
    Visited.set(Last);
    std::vector<Node> Earlier;
    llvm::copy_if(G.neighbors(Last), std::back_inserter(Earlier),
                  [&](Node N) { return Visited.test(N); });
    if (Earlier.size() < Best.size())
      continue;
    Work.spend(subgraphCost(G, Earlier));
    if (Work.isSpent())
      break;
    LocalSearch Search(G.subgraph(Earlier), Best.size() - 1, Work);
    if (Search.best().empty())
      continue;
    Best = {Last};
    for (Node N : Search.best())
      Best.push_back(Earlier[N]);
  }
  return Best;
}
