// Which places and variables are known to hold the same values, at one point.
#ifndef DLHYBRID_LIB_CODEGEN_DEBUG_CONTENTS_H
#define DLHYBRID_LIB_CODEGEN_DEBUG_CONTENTS_H

#include "Debug/Variables.h"

#include "llvm/ADT/BitVector.h"

namespace dlhybrid {

class Contents {
public:
  /// Equal numbers stand for equal values. 0 stands for none.
  using Number = unsigned;
  struct Binding {
    VariableId Id;
    const Description *Says;
    /// For each input.
    llvm::SmallVector<Number, 2> Values;
    unsigned BoundAt = 0;
  };

  /// What holds when the function is called.
  Contents(const llvm::MachineFunction &MF, const Places &Machine,
           const Variables &Known);

  void step(const llvm::MachineInstr &MI);
  /// The stack has shrunk, and the slots below Offset may be overwritten at any
  /// time.
  void releaseBelow(int64_t Offset);
  /// Keeps what holds in Other too, and only the variables that Matter. Returns
  /// whether anything changed.
  bool meet(const Contents &Other,
            llvm::function_ref<bool(VariableId)> Matters);

  bool holds(Place Where, Number Value) const;
  llvm::SmallVector<Place, 4> holdersOf(Number Value) const;

  /// Whether it is new, or a place has got or lost one of its values, since the
  /// last call of settle().
  bool hasChanged(const Binding &Bound) const {
    return Bound.BoundAt == Time ||
           llvm::any_of(Bound.Values, [&](Number Value) {
             return Value < MovedAt.size() && MovedAt[Value] == Time;
           });
  }
  void settle() { ++Time; }

  /// In the order of their ids.
  std::vector<Binding> Bindings;

private:
  using Fact = std::pair<Place, Number>;

  Number numberAt(Place Where);
  bool isIntact(Place Where) const;
  bool isInHand(const Binding &Bound, const Description &Hint) const;
  void noteMove(Number Value);
  void bind(const Variables::Statement &Said);
  void execute(const llvm::MachineInstr &MI);
  void dropUnheld();

  const Places *Machine;
  const Variables *Known;
  /// In the order of their places.
  std::vector<Fact> Facts;
  /// The slots that have been written, and have been in the frame ever since.
  llvm::BitVector Intact;
  Number Last = 0;
  unsigned Time = 1;
  /// For each value.
  std::vector<unsigned> MovedAt;
};

} // namespace dlhybrid

#endif
