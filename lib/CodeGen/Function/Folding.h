// Which operands can do without a register.
#ifndef DLHYBRID_LIB_CODEGEN_FUNCTION_FOLDING_H
#define DLHYBRID_LIB_CODEGEN_FUNCTION_FOLDING_H

#include "Function/FunctionContext.h"
#include "Target/RegisterFile.h"

#include "llvm/ADT/DenseSet.h"

namespace dlhybrid {

/// A statepoint, a stackmap or a patchpoint.
bool isStackMap(const llvm::MachineInstr &MI);

/// Whether a stack map can record Reg's slot in place of its register.
bool canRecordSlot(const FunctionContext &Context, const llvm::MachineInstr &MI,
                   llvm::Register Reg);

/// Whether one side of a COPY can be in memory, wherever the other side is. A
/// rematerializable value cannot use the registers of a wider class.
bool canFoldCopy(const FunctionContext &Context, const llvm::MachineInstr &Copy,
                 unsigned OperandIndex, bool MayRematerialize);

/// The color of a class whose lanes are its colors that lies wholly within a
/// fixed register, or InMemory.
Color colorWithin(const FunctionContext &Context,
                  const RegisterFile::ClassInfo &Class, llvm::MCRegister Fixed);

/// The class with which to move a fixed register to or from Owner's slot, or
/// null.
const llvm::TargetRegisterClass *
classForSlotAccess(const FunctionContext &Context, llvm::MCRegister Fixed,
                   llvm::Register Owner);

/// The class with which to store a COPY's source into its destination's slot,
/// or null.
const llvm::TargetRegisterClass *
storeClassOfCopy(const FunctionContext &Context,
                 const llvm::MachineInstr &Copy);

/// The operands to hand to TargetInstrInfo::foldMemoryOperand. Empty if Reg
/// cannot be folded.
llvm::SmallVector<unsigned, 2> operandsToFold(const llvm::MachineInstr &MI,
                                              llvm::Register Reg);

/// Returns what Fold makes of a clone of MI. The target may commute or change
/// the instruction that it is given, even when it then refuses.
llvm::MachineInstr *
foldClone(llvm::MachineInstr &MI,
          llvm::function_ref<llvm::MachineInstr *(llvm::MachineInstr &)> Fold);

/// Inserts before MI what does the same with Reg in a slot, or returns null.
llvm::MachineInstr *foldSlot(const FunctionContext &Context,
                             llvm::MachineInstr &MI, llvm::Register Reg,
                             int Slot);

/// Asks the target what it can fold, by letting it try on a copy.
class FoldOracle {
public:
  bool canFoldSlot(const FunctionContext &Context, const llvm::MachineInstr &MI,
                   llvm::Register Reg);
  bool canFoldLoad(const FunctionContext &Context, llvm::MachineInstr &MI,
                   llvm::Register Reg, llvm::MachineInstr &Load);

  /// Corrects answers that proved wrong. After a few rounds it says no to all,
  /// which bounds how often a function is allocated again.
  void refuse(llvm::ArrayRef<const llvm::MachineInstr *> Instructions) {
    Refused.insert_range(Instructions);
    ++Rounds;
  }

  void endFunction();

private:
  bool mayFold(const llvm::MachineInstr &MI) const;
  bool trySlot(const FunctionContext &Context, const llvm::MachineInstr &MI,
               llvm::Register Reg, llvm::ArrayRef<unsigned> Operands);

  /// By subtarget, and by all that the answer usually depends on.
  llvm::DenseMap<std::pair<const void *, uint64_t>, bool> Answers;
  llvm::SmallDenseSet<const llvm::MachineInstr *> Refused;
  unsigned Rounds = 0;
  /// A trial needs a slot, and a slot in the real function would stay there.
  std::unique_ptr<llvm::MachineFunction> Scratch;
};

} // namespace dlhybrid

#endif
