// Finds where an emitted instruction has each operand of its original.
#ifndef DLHYBRID_LIB_CHECKER_VALUES_MATCH_H
#define DLHYBRID_LIB_CHECKER_VALUES_MATCH_H

#include "Facts/Snapshot.h"
#include "Values/Formulas.h"

namespace dlhybrid::checker {

struct Place {
  enum Kind : uint8_t {
    Fixed,    ///< The operand is not a virtual register, and has not changed.
    Operand,  ///< Index is a register operand of the emitted instruction.
    Slot,     ///< Index is a spill slot.
    Constant, ///< Index is a constant, whose load was folded.
  };
  Kind In = Fixed;
  int Index = 0;

  bool operator==(const Place &Other) const {
    return In == Other.In && Index == Other.Index;
  }
};

/// One place for each operand of the original instruction.
using Placement = llvm::SmallVector<Place, 8>;

class Matcher {
public:
  Matcher(llvm::MachineFunction &MF, const Snapshot &Before,
          const Formulas &Known);
  Matcher(const Matcher &) = delete;
  Matcher &operator=(const Matcher &) = delete;
  ~Matcher();

  /// The ways in which \p Emitted does what \p Original did. They differ only
  /// in their uses. There is none if it does something else.
  llvm::SmallVector<Placement, 1> match(const llvm::MachineInstr &Original,
                                        llvm::MachineInstr &Emitted);

private:
  /// Operands of one virtual register, and the memory that may replace them.
  struct Fold {
    llvm::SmallVector<unsigned, 2> Operands;
    Place Memory;
    const llvm::MachineInstr *Load;
  };

  llvm::SmallVector<Placement, 1>
  matchInOrder(const llvm::MachineInstr &Original, llvm::MachineInstr &Emitted);
  std::optional<Placement> matchAssembly(const llvm::MachineInstr &Original,
                                         const llvm::MachineInstr &Emitted);
  std::optional<Placement> matchStackMap(const llvm::MachineInstr &Original,
                                         const llvm::MachineInstr &Emitted);
  std::optional<Place> matchStackMapSlot(const llvm::MachineOperand &Original,
                                         const llvm::MachineInstr &Emitted,
                                         unsigned Index);
  llvm::SmallVector<Fold> listFolds(const llvm::MachineInstr &Original,
                                    const llvm::MachineInstr &Emitted);
  std::optional<Placement> refold(const llvm::MachineInstr &Original,
                                  llvm::MachineInstr &Emitted, const Fold &F);
  std::optional<Placement> recommute(const llvm::MachineInstr &Original,
                                     llvm::MachineInstr &Emitted,
                                     unsigned Input);
  llvm::MachineInstr &insertTrial(const llvm::MachineInstr &Original,
                                  llvm::MachineInstr &Position,
                                  llvm::ArrayRef<unsigned> Together);
  unsigned bitsOf(const llvm::MachineOperand &Original) const;

  llvm::MachineFunction &MF;
  const llvm::TargetInstrInfo &TII;
  const llvm::TargetRegisterInfo &TRI;
  const Snapshot &Before;
  const Formulas &Known;
};

} // namespace dlhybrid::checker

#endif
