// The mistakes that a register allocator can make, as edits to correct code.
#ifndef DLHYBRID_TEST_FAULTS_FAULTS_H
#define DLHYBRID_TEST_FAULTS_FAULTS_H

#include "llvm/CodeGen/MachineInstr.h"

namespace dlhybrid {

struct Fault {
  llvm::StringRef Name;
  /// Spoils the code at this instruction, or says that it does not lend itself.
  bool (*Inject)(llvm::MachineInstr &);
};

llvm::ArrayRef<Fault> allFaults();
/// For the code that is about to be allocated.
llvm::ArrayRef<Fault> allMotionFaults();
/// For the code that has just got its prologue and epilogue.
llvm::ArrayRef<Fault> allNewFrameFaults();
/// For the blocks that have just been put in order.
llvm::ArrayRef<Fault> allOrderFaults();
/// For the code that is about to be emitted.
llvm::ArrayRef<Fault> allFinalFrameFaults();

} // namespace dlhybrid

#endif
