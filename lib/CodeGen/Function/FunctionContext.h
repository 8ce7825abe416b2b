#ifndef DLHYBRID_LIB_CODEGEN_FUNCTION_FUNCTIONCONTEXT_H
#define DLHYBRID_LIB_CODEGEN_FUNCTION_FUNCTIONCONTEXT_H

#include "llvm/CodeGen/LiveIntervals.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/VirtRegMap.h"

namespace llvm {
class LiveDebugVariables;
class LiveRegMatrix;
class LiveStacks;
class MachineBlockFrequencyInfo;
class MachineDominatorTree;
class MachineLoopInfo;
} // namespace llvm

namespace dlhybrid {

class RegisterFile;
class TargetTraits;

/// A machine function with its analyses, and the edits that keep them true.
struct FunctionContext {
  llvm::MachineFunction &MF;
  llvm::MachineRegisterInfo &MRI;
  const llvm::TargetInstrInfo &TII;
  const llvm::TargetRegisterInfo &TRI;
  llvm::LiveIntervals &LIS;
  llvm::VirtRegMap &VRM;
  const llvm::MachineBlockFrequencyInfo &Frequencies;
  const llvm::MachineDominatorTree &Dominators;
  const llvm::MachineLoopInfo &Loops;
  RegisterFile &Registers;
  const TargetTraits &Target;
  /// Only the allocator's own pass has these, and may edit through them.
  llvm::LiveRegMatrix *Matrix = nullptr;
  llvm::LiveStacks *Stacks = nullptr;
  llvm::LiveDebugVariables *DebugVariables = nullptr;

  /// Whether the operand names a virtual register that is ours to allocate.
  /// AMX tiles arrive with their registers.
  bool isOurs(const llvm::MachineOperand &MO) const {
    return MO.isReg() && MO.getReg().isVirtual() && !VRM.hasPhys(MO.getReg());
  }

  llvm::Register createRegister(const llvm::TargetRegisterClass *Class) const;

  llvm::MachineInstr &insertCopy(llvm::MachineBasicBlock &MBB,
                                 llvm::MachineBasicBlock::iterator Before,
                                 llvm::Register To, llvm::Register From) const;

  /// Call it for each instruction that is added, replaced or erased.
  void forgetFlags(const llvm::MachineInstr &MI) const;

  /// Gives a new register an interval, and each disconnected part of that its
  /// own register. Appends them all to Parts.
  void computeIntervals(llvm::Register Reg,
                        llvm::SmallVectorImpl<llvm::Register> &Parts) const;

  /// Does the same for a register whose operands have changed. It gets new
  /// names, which debug information follows, as it does the new registers that
  /// have taken over some of its operands.
  void recomputeIntervals(llvm::Register Reg,
                          llvm::ArrayRef<llvm::Register> Heirs = {}) const;
};

/// Whether a call comes after First and before Last, in the order of the code.
bool hasCallBetween(const FunctionContext &Context, llvm::SlotIndex First,
                    llvm::SlotIndex Last);

/// Numbers the indexes' entries in order, with few gaps.
inline unsigned entryNumber(llvm::SlotIndex Zero, llvm::SlotIndex Index) {
  constexpr unsigned SlotsPerEntry = 4;
  return Zero.distance(Index.getBaseIndex()) / SlotsPerEntry;
}

/// Whether control can come to it from the middle of another block.
inline bool isAbnormal(const llvm::MachineBasicBlock &MBB) {
  return MBB.isEHPad() || MBB.isInlineAsmBrIndirectTarget();
}

/// From the analyses that the pass requires.
FunctionContext makeContext(llvm::Pass &Owner, llvm::MachineFunction &MF,
                            RegisterFile &Registers);

} // namespace dlhybrid

#endif
