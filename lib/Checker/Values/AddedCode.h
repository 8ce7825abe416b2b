// The emitted instructions that have no original. Each must be a copy, a spill,
// a reload or a rematerialisation.
#ifndef DLHYBRID_LIB_CHECKER_VALUES_ADDEDCODE_H
#define DLHYBRID_LIB_CHECKER_VALUES_ADDEDCODE_H

#include "Values/SlotSharing.h"
#include "llvm/Support/Error.h"

namespace dlhybrid::checker {

class AddedCode {
public:
  AddedCode(const llvm::MachineFunction &MF, const Snapshot &Before,
            const Formulas &Known, Matcher &Match, Cells &Map, Effects &Do,
            SlotSharing &Sharing);

  /// Adds the effects of these instructions, or fails on one that is none of
  /// those.
  llvm::Error follow(llvm::MachineBasicBlock::iterator Begin,
                     llvm::MachineBasicBlock::iterator End);

private:
  struct SlotAccess {
    View Registers;
    unsigned Bytes = 0;
    bool IsUndefined = false;
    /// The target, or our own list, says that it is spill code.
    bool IsRecognised = false;
  };

  SlotAccess describeAccess(const llvm::MachineInstr &MI) const;
  bool fitsSlot(const llvm::MachineInstr &MI, int Slot) const;
  bool followOne(llvm::MachineInstr &MI);
  bool followRepetition(llvm::MachineInstr &MI);
  bool followSpillCode(const llvm::MachineInstr &MI, int Slot);
  bool followFoldedConstant(llvm::MachineInstr &MI, int Slot);

  const llvm::MachineFunction &MF;
  const llvm::MachineRegisterInfo &MRI;
  const llvm::TargetInstrInfo &TII;
  const llvm::TargetRegisterInfo &TRI;
  const Snapshot &Before;
  const Formulas &Known;
  Matcher &Match;
  Cells &Map;
  Effects &Do;
  SlotSharing &Sharing;
};

} // namespace dlhybrid::checker

#endif
