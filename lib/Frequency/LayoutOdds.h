#ifndef DLHYBRID_LIB_FREQUENCY_LAYOUTODDS_H
#define DLHYBRID_LIB_FREQUENCY_LAYOUTODDS_H

namespace llvm {
class MachineBasicBlock;
class MachineLoopInfo;
} // namespace llvm

namespace dlhybrid {

/// Turns the predicted probabilities of a two-way branch into those that LLVM's
/// block placement does best with.
void setLayoutOdds(llvm::MachineBasicBlock &Block,
                   const llvm::MachineLoopInfo &Loops);

} // namespace dlhybrid

#endif
