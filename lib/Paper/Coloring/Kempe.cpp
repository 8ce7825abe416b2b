// A Kempe chain is a connected part of the nodes of two colours. Swapping the
// two colours along a whole chain keeps a colouring valid.
#include "dlhybrid/Paper/Kempe.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

using namespace dlhybrid;
using Node = Graph::Node;

namespace {

class KempeChains {
public:
  KempeChains(const Graph &G, Coloring &Colors, Budget &Work)
      : G(G), Colors(Colors), ColorCount(colorBound(Colors)), Work(Work) {}

  bool emptyColor(unsigned Color) {
    Work.spend(G.nodeCount());
    return llvm::all_of(
        G.nodes(), [&](Node N) { return Colors[N] != Color || recolor(N); });
  }

private:
  bool recolor(Node N) {
    // With Spare equal to Wanted nothing is swapped, so that goes first.
    for (unsigned Offset = 0; Offset < ColorCount; ++Offset) {
      for (unsigned Wanted = 0; Wanted < ColorCount; ++Wanted) {
        unsigned Spare = (Wanted + Offset) % ColorCount;
        if (Work.isSpent())
          return false;
        if (Wanted != Colors[N] && Spare != Colors[N] &&
            freeColorAt(N, Wanted, Spare)) {
          Colors[N] = Wanted;
          return true;
        }
      }
    }
    return false;
  }

  /// Swaps the chains through N's neighbours of colour Wanted, unless that
  /// would give Wanted to another of its neighbours.
  bool freeColorAt(Node N, unsigned Wanted, unsigned Spare) {
    llvm::SetVector<Node> Chains;
    addNeighbors(N, Wanted, Chains);
    for (size_t I = 0; I < Chains.size(); ++I) {
      Node Member = Chains[I];
      if (Colors[Member] == Spare && G.hasEdge(N, Member))
        return false;
      addNeighbors(Member, Wanted + Spare - Colors[Member], Chains);
    }
    for (Node Member : Chains)
      Colors[Member] = Wanted + Spare - Colors[Member];
    return true;
  }

  void addNeighbors(Node N, unsigned Color, llvm::SetVector<Node> &Chains) {
    Work.spend(50 + G.degree(N));
    for (Node Neighbor : G.neighbors(N))
      if (Colors[Neighbor] == Color)
        Chains.insert(Neighbor);
  }

  const Graph &G;
  Coloring &Colors;
  unsigned ColorCount;
  Budget &Work;
};

} // namespace

bool dlhybrid::removeColorByKempeChains(const Graph &G, Coloring &Colors,
                                        Budget &Work) {
  KempeChains Chains(G, Colors, Work);
  for (unsigned Color = colorBound(Colors); Color > 0 && !Work.isSpent();) {
    if (Chains.emptyColor(--Color)) {
      Colors = renumberColors(Colors);
      return true;
    }
  }
  return false;
}
