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

  /// IsStored says that the value's slot is up to date.
  void add(const Move &Step, const Link &Joint, bool IsStored) {
    Copies.push_back({Step, &Joint, IsStored});
  }

  /// Appends moves with the effect of the added copies. Fails if a cycle can be
  /// broken neither through a register nor through memory.
  bool flush();

  /// What breaking the cycles so far costs beyond their copies.
  Cost surcharge() const { return Surcharge; }

private:
  struct Pending : Move {
    const Link *Joint;
    bool IsStored;

    Cost surchargeOfMemory() const {
      return (IsStored ? 0 : static_cast<Cost>(Joint->Store)) +
             static_cast<Cost>(Joint->Reload) - static_cast<Cost>(Joint->Copy);
    }
  };

  bool overwrites(const Move &Writer, const Move &Reader) const;
  bool blocksAnother(const Move &Reader) const;
  ColorMask scratchColors(const Move &Parked);
  bool emitReadyCopy();
  bool parkInRegister();
  bool parkInMemory();

  const Assignment &State;
  const PieceGraph &Graph;
  std::vector<Move> &Out;
  llvm::SmallVector<Pending, 8> Copies;
  llvm::SmallVector<Move, 2> Reloads;
  Cost Surcharge = 0;
  /// Few functions have a cycle, so it is built on demand.
  std::optional<FixedInterference> Fixed;
};

} // namespace dlhybrid

#endif
