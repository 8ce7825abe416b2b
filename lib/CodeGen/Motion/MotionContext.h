#ifndef DLHYBRID_LIB_CODEGEN_MOTION_MOTIONCONTEXT_H
#define DLHYBRID_LIB_CODEGEN_MOTION_MOTIONCONTEXT_H

#include "Function/FunctionContext.h"
#include "Target/RegisterFile.h"

#include "dlhybrid/Support/Prices.h"

#include "llvm/CodeGen/TargetSchedule.h"

namespace llvm {
class AAResults;
} // namespace llvm

namespace dlhybrid {

/// In instructions.
constexpr float ReloadPrice = 1 + StackReadPrice;
constexpr float StorePrice = 1 + StackWritePrice;

/// A function, and what decides where its instructions may go.
struct MotionContext : FunctionContext {
  MotionContext(const FunctionContext &Function, llvm::AAResults &Aliases);

  float runsOf(const llvm::MachineBasicBlock &MBB) const {
    return Runs[MBB.getNumber()];
  }
  llvm::SlotIndex indexOf(const llvm::MachineInstr &MI) const {
    return LIS.getInstructionIndex(MI);
  }
  void sortByPlace(llvm::MutableArrayRef<llvm::MachineInstr *> Code) const {
    llvm::sort(Code, [&](const auto *A, const auto *B) {
      return indexOf(*A) < indexOf(*B);
    });
  }
  /// The value that is in Reg just before MI, or null.
  const llvm::VNInfo *valueRead(llvm::Register Reg,
                                const llvm::MachineInstr &MI) const {
    return LIS.getInterval(Reg).Query(indexOf(MI)).valueIn();
  }
  const RegisterFile::ClassInfo &classOf(llvm::Register Reg) const {
    return Registers.widestClassOf(MRI.getRegClass(Reg));
  }
  /// How many lanes the register fills.
  int widthOf(llvm::Register Reg) const;
  /// Whether the allocator can rebuild it from nothing.
  bool isConstant(llvm::Register Reg) const;

  /// Whether nothing that touches memory may pass MI.
  bool isBarrier(const llvm::MachineInstr &MI) const;
  /// Whether MI may change what Load reads, or must keep its order with it.
  bool conflicts(const llvm::MachineInstr &Load,
                 const llvm::MachineInstr &MI) const;

  /// The one virtual register that MI writes, if MI could do so in another
  /// block. It may read memory, and overwrite the flags.
  llvm::Register resultOf(const llvm::MachineInstr &MI) const;
  /// Whether MI is quick and cannot trap, so that it may run where it did not.
  bool isHarmless(const llvm::MachineInstr &MI) const;
  /// Whether MI would overwrite live flags if it stood just before Place.
  bool clobbersFlags(const llvm::MachineInstr &MI,
                     const llvm::MachineInstr &Place) const;

  llvm::AAResults &Aliases;
  llvm::TargetSchedModel Timing;

private:
  std::vector<double> Runs;
};

/// The virtual registers that MI reads, each once.
llvm::SmallVector<llvm::Register, 4> inputsOf(const llvm::MachineInstr &MI);

} // namespace dlhybrid

#endif
