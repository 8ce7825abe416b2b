#include "dlhybrid/Paper/Greedy.h"

#include "llvm/ADT/BitVector.h"

#include <set>
#include <tuple>

using namespace dlhybrid;
using Node = Graph::Node;

void dlhybrid::colorFirstFit(const Graph &G, llvm::ArrayRef<Node> Order,
                             Coloring &Colors) {
  std::vector<Node> LastTakenAt(G.nodeCount(), Uncolored);
  for (Node N : Order) {
    for (Node Neighbor : G.neighbors(N))
      if (Colors[Neighbor] < LastTakenAt.size())
        LastTakenAt[Colors[Neighbor]] = N;
    unsigned Color = 0;
    while (LastTakenAt[Color] == N)
      ++Color;
    Colors[N] = Color;
  }
}

Coloring dlhybrid::colorByDsatur(const Graph &G) {
  Coloring Colors(G.nodeCount(), Uncolored);
  std::vector<llvm::BitVector> Seen(G.nodeCount());
  std::vector<int> Saturation(G.nodeCount());
  auto RankOf = [&](Node N) {
    return std::tuple(-Saturation[N], -static_cast<int>(G.degree(N)), N);
  };
  std::set<std::tuple<int, int, Node>> Waiting;
  for (Node N : G.nodes())
    Waiting.insert(RankOf(N));

  while (!Waiting.empty()) {
    Node N = std::get<Node>(Waiting.extract(Waiting.begin()).value());
    Seen[N].push_back(false);
    unsigned Color = Colors[N] = Seen[N].find_first_unset();
    for (Node Neighbor : G.neighbors(N)) {
      if (Colors[Neighbor] != Uncolored)
        continue;
      if (Seen[Neighbor].size() <= Color)
        Seen[Neighbor].resize(Color + 1);
      if (Seen[Neighbor].test(Color))
        continue;
      Seen[Neighbor].set(Color);
      auto Entry = Waiting.extract(RankOf(Neighbor));
      ++Saturation[Neighbor];
      Entry.value() = RankOf(Neighbor);
      Waiting.insert(std::move(Entry));
    }
  }
  return Colors;
}

std::vector<Node> dlhybrid::smallestLastOrder(const Graph &G) {
  // A node is listed again whenever its degree falls; stale entries are
  // skipped.
  constexpr unsigned Removed = ~0U;
  std::vector<unsigned> Degree(G.nodeCount());
  std::vector<std::vector<Node>> ByDegree(G.nodeCount());
  for (Node N : G.nodes())
    ByDegree[Degree[N] = G.degree(N)].push_back(N);

  std::vector<Node> Order;
  for (unsigned Least = 0; Order.size() < G.nodeCount();) {
    while (ByDegree[Least].empty())
      ++Least;
    Node N = ByDegree[Least].back();
    ByDegree[Least].pop_back();
    if (Degree[N] != Least)
      continue;
    Degree[N] = Removed;
    Order.push_back(N);
    for (Node Neighbor : G.neighbors(N))
      if (Degree[Neighbor] != Removed)
        ByDegree[--Degree[Neighbor]].push_back(Neighbor);
    Least -= Least > 0;
  }
  std::reverse(Order.begin(), Order.end());
  return Order;
}
