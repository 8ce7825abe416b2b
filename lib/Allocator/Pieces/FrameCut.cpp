// The control flow becomes a flow network, in which an edge's capacity is how
// often it runs. The source feeds the entry, and each block that needs the
// frame drains into the sink. A minimum cut is then the set of edges on which
// the prologue runs least, and the blocks behind it have the frame. Small extra
// arcs charge for the bytes of each copy of the prologue and the epilogue.
#include "dlhybrid/Allocator/FrameCut.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

namespace {

using Capacity = int64_t;
constexpr Capacity OneRun = 1 << 16;
constexpr Capacity Unlimited = OneRun << 24;
/// What the bytes of one more prologue or epilogue are worth.
constexpr Capacity OneCopy = OneRun / 32;

/// Edmonds and Karp's maximum flow, with several paths from each search.
class FlowNetwork {
public:
  FlowNetwork(uint32_t Nodes, size_t MostArcs)
      : FirstArc(Nodes, NoId), Via(Nodes, NoId) {
    Arcs.reserve(2 * MostArcs);
    Queue.reserve(Nodes);
  }

  void addArc(uint32_t From, uint32_t To, Capacity Room, Capacity Back = 0) {
    Arcs.push_back({To, std::exchange(FirstArc[From], Arcs.size()), Room});
    Arcs.push_back({From, std::exchange(FirstArc[To], Arcs.size()), Back});
  }

  /// Fills the network, unless that takes too long or Entry runs full.
  bool saturate(uint32_t Source, uint32_t Sink, uint32_t Entry) {
    uint64_t Budget = 64 * Arcs.size() + 100000;
    while (findPaths(Source, Sink)) {
      if (Work > Budget || !isReached(Entry))
        return false;
      for (uint32_t Last : LastArcs) {
        Capacity Least = Unlimited;
        auto Walk = [&](auto Visit) {
          for (uint32_t Id = Last; Least; Id = Via[Arcs[Id ^ 1].To]) {
            ++Work;
            Visit(Id);
            if (Arcs[Id ^ 1].To == Source)
              break;
          }
        };
        Walk([&](uint32_t Id) { Least = std::min(Least, Arcs[Id].Room); });
        Walk([&](uint32_t Id) {
          Arcs[Id].Room -= Least;
          Arcs[Id ^ 1].Room += Least;
        });
      }
    }
    return isReached(Entry);
  }

  /// After saturate, whether the node is on the source's side of the cut.
  bool isReached(uint32_t Node) const { return Via[Node] != NoId; }

private:
  /// Arcs come in pairs, so an index ^ 1 is the reverse arc.
  struct Arc {
    uint32_t To, Next;
    Capacity Room;
  };

  bool findPaths(uint32_t Source, uint32_t Sink) {
    for (uint32_t Node : Queue)
      Via[Node] = NoId;
    Queue = {Source};
    Via[Source] = 0;
    LastArcs.clear();
    for (size_t Head = 0; Head < Queue.size(); ++Head)
      for (uint32_t Id = FirstArc[Queue[Head]]; Id != NoId;
           Id = Arcs[Id].Next) {
        ++Work;
        if (!Arcs[Id].Room || isReached(Arcs[Id].To))
          continue;
        if (Arcs[Id].To == Sink) {
          LastArcs.push_back(Id);
          break;
        }
        Via[Arcs[Id].To] = Id;
        Queue.push_back(Arcs[Id].To);
      }
    return !LastArcs.empty();
  }

  std::vector<Arc> Arcs;
  std::vector<uint32_t> FirstArc, Via, Queue;
  /// Of the paths that were found.
  llvm::SmallVector<uint32_t> LastArcs;
  uint64_t Work = 0;
};

Capacity capacityOf(float Frequency) {
  // No cut can afford more, and the comparison is false for NaN.
  constexpr float Most = 1 << 20;
  return OneRun * (Frequency < Most ? std::max(Frequency, 0.0F) : Most);
}

} // namespace

// The source's side lacks the frame. An arc from U to V is the price of having
// the frame in V but not in U.
std::optional<FrameCut> dlhybrid::findFrameCut(const FrameGraph &Graph) {
  if (Graph.Nodes.empty() || Graph.Nodes.front().NeedsFrame ||
      llvm::none_of(Graph.Nodes, [](auto &Each) { return Each.NeedsFrame; }))
    return std::nullopt;
  // All edges into a block share one prologue or epilogue, so its bytes are
  // paid on an arc that they all lead to.
  uint32_t Count = Graph.Nodes.size();
  uint32_t Prologues = Count, Epilogues = 2 * Count;
  uint32_t Source = 3 * Count, Sink = Source + 1;
  FlowNetwork Network(Sink + 1, 4 * Graph.Nodes.size() +
                                    3 * Graph.Edges.size() + Graph.Ties.size() +
                                    1);
  for (auto [Id, Each] : llvm::enumerate(Graph.Nodes)) {
    Network.addArc(Prologues + Id, Id, OneCopy);
    Network.addArc(Id, Epilogues + Id, OneCopy);
    if (Each.Returns)
      Network.addArc(Source, Id, OneCopy);
  }
  for (const FrameGraph::Edge &Each : Graph.Edges) {
    // No cut can part these.
    if (Graph.Nodes[Each.From].NeedsFrame && Graph.Nodes[Each.To].NeedsFrame)
      continue;
    Network.addArc(Each.From, Each.To, capacityOf(Each.Frequency));
    Network.addArc(Each.From, Prologues + Each.To, Unlimited);
    Network.addArc(Epilogues + Each.To, Each.From, Unlimited);
  }
  for (auto [One, Other] : Graph.Ties)
    Network.addArc(One, Other, Unlimited, Unlimited);
  // These are added last, so that a search meets them first.
  for (auto [Id, Each] : llvm::enumerate(Graph.Nodes))
    if (Each.NeedsFrame)
      Network.addArc(Id, Sink, Unlimited);
  Network.addArc(Source, 0, OneRun + OneCopy);
  if (!Network.saturate(Source, Sink, 0))
    return std::nullopt;

  FrameCut Cut;
  Cut.IsFramed.reserve(Count);
  for (BlockId Id = 0; Id < Graph.Nodes.size(); ++Id) {
    Cut.IsFramed.push_back(!Network.isReached(Id));
    assert(Cut.IsFramed[Id] || !Graph.Nodes[Id].NeedsFrame);
  }
  std::vector<bool> HasPrologue(Graph.Nodes.size());
  for (const FrameGraph::Edge &Each : Graph.Edges)
    if (!Cut.IsFramed[Each.From] && Cut.IsFramed[Each.To]) {
      Cut.Frequency += Each.Frequency;
      HasPrologue[Each.To] = true;
    }
  Cut.Prologues = llvm::count(HasPrologue, true);
  return Cut;
}
