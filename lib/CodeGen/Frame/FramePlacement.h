// LLVM inserts one prologue. So it writes that into a block of its own, and we
// then copy it to each edge that enters the frame.
#ifndef DLHYBRID_LIB_CODEGEN_FRAME_FRAMEPLACEMENT_H
#define DLHYBRID_LIB_CODEGEN_FRAME_FRAMEPLACEMENT_H

#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"

namespace dlhybrid {

class FramePlacement {
public:
  /// Before LLVM inserts the prologue: makes a block for each prologue and
  /// epilogue. Changes nothing, and returns nothing, if the frame is best left
  /// to LLVM.
  static std::optional<FramePlacement>
  prepare(llvm::MachineFunction &MF,
          const llvm::MachineBlockFrequencyInfo &Frequencies);

  /// After it: fills those blocks.
  void finish(llvm::MachineFunction &MF) const;

private:
  FramePlacement() = default;

  void addScaffold(llvm::MachineFunction &MF);

  /// LLVM's save point, in front of the entry.
  llvm::MachineBasicBlock *Template = nullptr;
  /// LLVM's restore point. It leads nowhere, so it gets no epilogue.
  llvm::MachineBasicBlock *DeadEnd = nullptr;
  llvm::SmallVector<llvm::MachineBasicBlock *> Prologues, Epilogues, Frameless;
};

} // namespace dlhybrid

#endif
