#ifndef DLHYBRID_LIB_ALLOCATOR_PLACEMENT_PLACEMENTPROBLEM_H
#define DLHYBRID_LIB_ALLOCATOR_PLACEMENT_PLACEMENTPROBLEM_H

#include "Placement/PBQPSolver.h"
#include "Placement/Place.h"

namespace dlhybrid {

/// Chooses a Place for each of some pieces of a value, so that the pieces and
/// their links cost least together. It narrows each piece to a few promising
/// registers, and leaves the rest to PBQPSolver.
class PlacementProblem {
public:
  struct Node {
    ColorMask Free = 0;
    /// Any other register costs CopyPrice more.
    ColorMask Wanted = 0;
    Price CopyPrice = 0;
    Price RegisterPrice = 0;
    Price MemoryPrice = 0;
    Price Weight = 0;
    /// Whether it can be in a register with its slot out of date, and with its
    /// slot up to date.
    bool MayBeUnstored = true, MayBeStored = true;
  };

  struct Outcome {
    bool IsFeasible = false;
    uint64_t Work = 0;
  };

  void clear();
  Node &addNode() { return Nodes.emplace_back(); }
  Node &node(uint32_t Index) { return Nodes[Index]; }
  /// Links the newest node to an earlier one.
  void addEdge(const Link &Joint, bool FlowsIn, uint32_t Earlier) {
    Edges.push_back({&Joint, Earlier, newest(), FlowsIn});
  }
  /// Links the newest node to a piece that stays where it is.
  void addBorder(const Link &Joint, bool FlowsIn, Place Outside) {
    Borders.push_back({&Joint, newest(), FlowsIn, Outside});
  }
  size_t linkCount() const { return Edges.size() + Borders.size(); }

  /// Among equal choices it takes memory, a Preferred color, then the lowest.
  Outcome solve(ColorMask Preferred, llvm::MutableArrayRef<Place> Places);
  Cost costOf(llvm::ArrayRef<Place> Places) const;

private:
  struct Edge {
    const Link *Joint;
    uint32_t Earlier, Later;
    bool FlowsForward;

    uint32_t from() const { return FlowsForward ? Earlier : Later; }
    uint32_t to() const { return FlowsForward ? Later : Earlier; }
  };
  struct Border {
    const Link *Joint;
    uint32_t Inside;
    bool FlowsIn;
    Place Outside;
  };
  /// The places open to one node.
  struct Options {
    PriceRow Colors;
    /// Its number in the solver, or NoId if it has only one place.
    uint32_t Index;
  };

  uint32_t newest() const { return Nodes.size() - 1; }
  bool narrowChoices();
  bool tryOneColor(ColorMask Preferred,
                   llvm::MutableArrayRef<Place> Places) const;
  ColorMask usefulColors(ColorMask Preferred) const;
  void keepBestColors(ColorMask Useful, ColorMask Preferred);
  void listOptions(ColorMask Preferred, llvm::MutableArrayRef<Place> Places);
  void addLinks(llvm::ArrayRef<Place> Places);

  llvm::SmallVector<Node, 32> Nodes;
  llvm::SmallVector<Edge, 32> Edges;
  llvm::SmallVector<Border, 32> Borders;
  llvm::SmallVector<ColorMask, 32> Reach;
  llvm::SmallVector<Options, 32> Open;
  PBQPSolver Solver;
};

} // namespace dlhybrid

#endif
