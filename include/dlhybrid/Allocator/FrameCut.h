// Which blocks run with the frame set up: a minimum cut of the control flow.
#ifndef DLHYBRID_ALLOCATOR_FRAMECUT_H
#define DLHYBRID_ALLOCATOR_FRAMECUT_H

#include "dlhybrid/Allocator/Problem.h"

#include <optional>

namespace dlhybrid {

/// A function's control flow. Block 0 is the entry.
struct FrameGraph {
  struct Node {
    bool NeedsFrame = false;
    bool Returns = false;
  };
  struct Edge {
    BlockId From, To;
    /// Runs per call of the function.
    float Frequency;
  };

  std::vector<Node> Nodes;
  std::vector<Edge> Edges;
  /// Blocks that must both have the frame, or both lack it.
  std::vector<std::pair<BlockId, BlockId>> Ties;
};

/// A prologue runs on each edge into the framed blocks, and an epilogue on each
/// edge out of them and at each of their returns.
struct FrameCut {
  std::vector<bool> IsFramed;
  /// Prologues per call of the function.
  float Frequency = 0;
  /// Prologues in the code: the edges into one block share theirs.
  unsigned Prologues = 0;
};

/// The cut with the fewest runs of the prologue, where each copy of it or of
/// the epilogue counts as a small share of a run. Among equals it frames the
/// most blocks. Nothing if it is best to set up the frame at the entry.
std::optional<FrameCut> findFrameCut(const FrameGraph &Graph);

} // namespace dlhybrid

#endif
