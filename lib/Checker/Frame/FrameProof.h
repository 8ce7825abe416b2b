// The proof on the code with its prologues and epilogues: each exit finds the
// stack pointer and the callee-saved registers as they came, the frame is set
// up wherever it is used, and nothing is expected to survive an epilogue.
#ifndef DLHYBRID_LIB_CHECKER_FRAME_FRAMEPROOF_H
#define DLHYBRID_LIB_CHECKER_FRAME_FRAMEPROOF_H

#include "Frame/FrameFlow.h"

namespace dlhybrid::checker {

/// What can be seen only while stack objects still have names.
struct FrameSnapshot {
  FrameSnapshot() = default;
  explicit FrameSnapshot(const llvm::MachineFunction &MF);

  LocalUses Locals;
  bool CalleePops = false;
};

/// A frame that DLHybrid placed gets a proof or an error. One that LLVM placed
/// is let pass if it is unusual.
bool needsFrameProof(const llvm::MachineFunction &MF,
                     const FrameSnapshot &Before);

/// For code whose blocks are still those of \p Before. Only here is it known
/// which addresses are those of locals.
llvm::Error proveNewFrame(const llvm::MachineFunction &MF,
                          const FrameSnapshot &Before);
/// For the code that is emitted, with its unwind table if DLHybrid wrote that.
llvm::Error proveFinalFrame(const llvm::MachineFunction &MF);

} // namespace dlhybrid::checker

#endif
