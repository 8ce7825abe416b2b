// LLVM writes the prologue and the epilogues where it would have them, beside
// fences that show where they end. If they are of a kind that can be copied, we
// take them out and put them on the edges of our region. If not, they stay.
#ifndef DLHYBRID_LIB_CODEGEN_FRAME_FRAMEPLACEMENT_H
#define DLHYBRID_LIB_CODEGEN_FRAME_FRAMEPLACEMENT_H

#include "Frame/FrameCode.h"

#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"

namespace dlhybrid {

class FramePlacement {
public:
  /// Before LLVM inserts the prologue. Returns nothing if the frame is best
  /// left to LLVM.
  static std::optional<FramePlacement>
  prepare(llvm::MachineFunction &MF,
          const llvm::MachineBlockFrequencyInfo &Frequencies);

  /// After it. Returns whether the frame has moved.
  bool finish(llvm::MachineFunction &MF) const;

private:
  FramePlacement() = default;

  bool isFramed(const llvm::MachineBasicBlock &MBB) const {
    return Framed[MBB.getNumber()];
  }
  bool move(llvm::MachineFunction &MF) const;
  void distribute(llvm::MachineFunction &MF, const FrameCode &Code,
                  const FrameStepper &Stepper) const;

  llvm::BitVector Framed;
  /// Where LLVM puts the prologue.
  llvm::MachineBasicBlock *Save = nullptr;
  llvm::MachineInstr *AfterPrologue = nullptr;
  /// The fences of those epilogues that are not where we want one.
  llvm::SmallVector<llvm::MachineInstr *> BeforeEpilogues;
  /// Our region's returns at which LLVM puts none.
  llvm::SmallVector<llvm::MachineBasicBlock *> LackEpilogue;
};

} // namespace dlhybrid

#endif
