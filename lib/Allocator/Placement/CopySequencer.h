#ifndef DLHYBRID_LIB_ALLOCATOR_PLACEMENT_COPYSEQUENCER_H
#define DLHYBRID_LIB_ALLOCATOR_PLACEMENT_COPYSEQUENCER_H

#include "Pieces/FixedInterference.h"
#include "Placement/Assignment.h"

namespace dlhybrid {

/// Orders the copies that happen at once before a position.
class CopySequencer {
public:
  CopySequencer(const Assignment &State, std::vector<Move> &Out)
      : State(State), Graph(State.Graph), Out(Out) {}

  void add(const Move &Copy) { Copies.push_back(Copy); }

  /// Appends moves with the effect of the added copies. Fails if a cycle can be
  /// broken neither through a register nor through memory.
  bool flush();

private:
  bool overwrites(const Move &Writer, const Move &Reader) const;
  bool blocksAnother(const Move &Reader) const;
  ColorMask scratchColors(const Move &Parked);
  bool emitReadyCopy();
  bool parkInRegister();
  bool parkInMemory();

  const Assignment &State;
  const PieceGraph &Graph;
  std::vector<Move> &Out;
  llvm::SmallVector<Move, 8> Copies, Reloads;
  /// Few functions have a cycle, so it is built on demand.
  std::optional<FixedInterference> Fixed;
};

} // namespace dlhybrid

#endif
