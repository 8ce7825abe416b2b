// A function's code as it was before register allocation.
#ifndef DLHYBRID_LIB_CHECKER_FACTS_SNAPSHOT_H
#define DLHYBRID_LIB_CHECKER_FACTS_SNAPSHOT_H

#include "llvm/CodeGen/SlotIndexes.h"
#include <vector>

namespace dlhybrid::checker {

struct OriginalInstr {
  enum Kind : uint8_t {
    Copy,      ///< Only gives a value another name.
    Constant,  ///< Gives the same value wherever it is repeated.
    Derived,   ///< Gives the same value again from the same inputs.
    Undefined, ///< An IMPLICIT_DEF.
    Pure,      ///< May go if nothing reads its results.
    Required,
  };
  /// A copy that belongs to no block.
  llvm::MachineInstr *MI;
  /// Where the instruction, or the one that replaces it, will be found.
  llvm::SlotIndex Index;
  Kind Role;
};

struct OriginalBlock {
  const llvm::MachineBasicBlock *MBB;
  std::vector<OriginalInstr> Instrs;
  llvm::SmallVector<const llvm::MachineBasicBlock *, 2> Successors;
  llvm::SmallVector<llvm::MCRegister, 2> LiveIns;
};

/// What one operand asks of its register. Either part may be absent.
struct Constraint {
  const llvm::TargetRegisterClass *Class;
  unsigned SubReg;

  bool operator==(const Constraint &Other) const {
    return Class == Other.Class && SubReg == Other.SubReg;
  }
};

struct Snapshot {
  Snapshot(llvm::MachineFunction &MF, const llvm::SlotIndexes &Indexes);

  /// Gives the copied instructions back to the function, which owns them.
  void release(llvm::MachineFunction &MF);
  bool isOf(const llvm::MachineFunction &MF) const {
    return Function == &MF && FunctionNumber == MF.getFunctionNumber();
  }
  const llvm::TargetRegisterClass &classOf(llvm::Register Reg) const {
    return *Classes[Reg.virtRegIndex()];
  }
  /// Whether allocation made this frame object. The original code cannot know
  /// its address, so only instructions that name it can change it.
  bool isSpillSlot(int FrameIndex) const {
    return FrameIndex >= FirstSlot || FrameIndex < FirstObject;
  }
  /// The operand of \p MI that names a spill slot, if any.
  const llvm::MachineOperand *findSpillSlot(const llvm::MachineInstr &MI) const;

  const llvm::MachineFunction *Function;
  unsigned FunctionNumber;
  /// The range of the original frame objects.
  int FirstObject, FirstSlot;
  std::vector<OriginalBlock> Blocks;
  /// By virtual register.
  std::vector<const llvm::TargetRegisterClass *> Classes;
  std::vector<llvm::SmallVector<Constraint, 2>> Constraints;
};

} // namespace dlhybrid::checker

#endif
