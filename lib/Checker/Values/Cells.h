// Numbers the names and locations of one function.
#ifndef DLHYBRID_LIB_CHECKER_VALUES_CELLS_H
#define DLHYBRID_LIB_CHECKER_VALUES_CELLS_H

#include "Facts/RegisterShapes.h"
#include "Facts/Snapshot.h"
#include "llvm/ADT/DenseMap.h"
#include <string>

namespace dlhybrid::checker {

/// A physical register has the same cells as a name and as a location.
class Cells {
public:
  Cells(const llvm::MachineFunction &MF, const Snapshot &Before,
        const RegisterShapes &Shapes, Program &P);

  /// The names that an operand of the original code refers to.
  View name(llvm::Register Reg, unsigned SubReg = 0);
  const View &location(llvm::MCRegister Reg) const { return Shapes.of(Reg); }
  /// Where a slot keeps registers of the given shape.
  View slot(int FrameIndex, View Shape);
  /// The same for the register of an original operand, or its sub-register.
  View slotFor(int FrameIndex, const llvm::MachineOperand &Original);
  /// The value of constant \p Id when a register of this shape is set to it.
  View constant(unsigned Id, View Shape);
  /// Fresh names or locations, to carry values past a write that overlaps them.
  View spareNames(View Shape);
  View spareLocations(View Shape);
  /// Registers have the cells below this number.
  Cell registerCells() const { return Shapes.numCells(); }
  /// Locations that hold no defined value.
  Cell nowhere() const { return Nowhere; }

  unsigned slotGroup(int FrameIndex);
  unsigned maskGroup(const uint32_t *Mask);

  /// Empty for a location that exists only in the checker.
  std::string describe(Cell Location) const;

private:
  /// Picks from \p Whole, laid out like \p Reg, what a sub-register covers.
  View select(const View &Whole, llvm::Register Reg, unsigned SubReg) const;

  const llvm::MachineFunction &MF;
  const Snapshot &Before;
  const RegisterShapes &Shapes;
  Program &P;
  Cell Nowhere;
  std::vector<Cell> VirtualNames;
  /// By frame index and byte offset, and by constant and member of a tuple.
  llvm::DenseMap<std::pair<int, unsigned>, Cell> Slots, Constants;
  llvm::DenseMap<int, unsigned> SlotGroups;
  llvm::DenseMap<const uint32_t *, unsigned> MaskGroups;
};

} // namespace dlhybrid::checker

#endif
