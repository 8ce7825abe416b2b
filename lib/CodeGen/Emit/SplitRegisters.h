#ifndef DLHYBRID_LIB_CODEGEN_EMIT_SPLITREGISTERS_H
#define DLHYBRID_LIB_CODEGEN_EMIT_SPLITREGISTERS_H

#include "Extract/Extraction.h"

#include "dlhybrid/Allocator/Plan.h"

namespace dlhybrid {

/// The virtual registers and the slots in which a plan's values live. A split
/// value has a sibling register for each color that it visits.
class SplitRegisters {
public:
  SplitRegisters(const FunctionContext &Context, const Extraction &Source,
                 const Plan &Chosen);

  int slotOf(ValueId Id);
  /// For a plan that is given up.
  void discardSlots();
  llvm::Register siblingOf(ValueId Id, Color Which);

  /// InMemory for an operand that neither reads nor writes anything.
  Color colorAt(ValueId Id, Position At, const llvm::MachineOperand &MO) const;

  /// Call it before any instruction is inserted.
  void renameOperands();
  /// Call it once all slots are made, and before any definition is erased.
  void redirectArgumentLoads();
  /// Call it after the last edit.
  void assignRegisters();

  /// Plan::OperandColors, until a folded copy takes its destination's color.
  std::vector<Color> Colors;

private:
  struct Home {
    bool IsSplit = false;
    /// A definition that read it is erased.
    bool HasLostRead = false;
    int Slot = llvm::VirtRegMap::NO_STACK_SLOT;
    llvm::SmallVector<std::pair<Color, llvm::Register>, 3> Siblings;
    /// The siblings' connected parts, each a register of its own.
    llvm::SmallVector<llvm::Register, 4> Parts;
  };

  void renameOperands(ValueId Id);
  void markInputs();
  bool eraseDeadDefs(const Home &Owner, llvm::Register Sibling);
  void finishValue(ValueId Id);
  void assignSlot(llvm::Register Reg, int Slot);
  void assign(llvm::Register Reg, ValueId Id, Color Which);
  void assignUndefinedRegisters();

  const FunctionContext &Context;
  const Extraction &Source;
  const Problem &Task;
  std::vector<Home> Values;
  bool FollowsHints;
  std::vector<llvm::Register> Assigned;
};

} // namespace dlhybrid

#endif
