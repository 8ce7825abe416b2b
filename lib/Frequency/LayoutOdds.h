#ifndef DLHYBRID_LIB_FREQUENCY_LAYOUTODDS_H
#define DLHYBRID_LIB_FREQUENCY_LAYOUTODDS_H

#include "llvm/ADT/STLFunctionalExtras.h"

namespace llvm {
class MachineBasicBlock;
class MachineFunction;
class MachineLoopInfo;
} // namespace llvm

namespace dlhybrid {

void setLayoutOdds(
    llvm::MachineFunction &MF, const llvm::MachineLoopInfo &Loops,
    llvm::function_ref<bool(const llvm::MachineBasicBlock &)> IsPredicted);

} // namespace dlhybrid

#endif
