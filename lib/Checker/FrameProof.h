// The proof on the code with its prologues and epilogues. It follows the stack
// pointer and the caller's registers along every path.
#ifndef DLHYBRID_LIB_CHECKER_FRAMEPROOF_H
#define DLHYBRID_LIB_CHECKER_FRAMEPROOF_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/Support/Error.h"

namespace dlhybrid::checker {

/// What can be seen only while stack objects still have names.
struct FrameSnapshot {
  FrameSnapshot() = default;
  explicit FrameSnapshot(const llvm::MachineFunction &MF);

  llvm::DenseSet<const llvm::MachineBasicBlock *> NamesLocal;
  bool CalleePops = false;
  /// LLVM's shrink-wrapping did not choose the save point. Such a function gets
  /// a proof or an error; another is let pass if its frame cannot be followed.
  bool IsPlacedByUs = false;
};

/// Fails unless each exit finds the stack pointer and the callee-saved
/// registers as they came, the frame is set up wherever it is used, and nothing
/// is expected to survive in it from an epilogue to the next prologue.
llvm::Error proveFrame(const llvm::MachineFunction &MF,
                       const FrameSnapshot &Before);

} // namespace dlhybrid::checker

#endif
