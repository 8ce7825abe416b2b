// How the frame's objects can be reached at each instruction. LLVM describes
// them as if the whole frame were up everywhere.
#ifndef DLHYBRID_LIB_CODEGEN_DEBUG_FRAMEVIEW_H
#define DLHYBRID_LIB_CODEGEN_DEBUG_FRAMEVIEW_H

#include "Debug/Description.h"
#include "Frame/FrameStates.h"

namespace dlhybrid {

class FrameView {
public:
  explicit FrameView(const llvm::MachineFunction &MF);

  bool isFollowed() const { return States.has_value(); }
  /// Whether LLVM's one address for a local will not do.
  bool changesAddresses() const { return States || IsShrinkWrapped; }

  void enter(const llvm::MachineBasicBlock &MBB);
  void step(const llvm::MachineInstr &MI);

  /// What lies below this offset is not the function's now.
  int64_t lowestOffset() const;
  /// A register, and what to add to it.
  std::optional<std::pair<llvm::Register, int64_t>>
  addressOf(const Places::Object &Near, int64_t Offset) const;

  /// Where a function pushes arguments, its DWARF frame base is the whole
  /// frame's stack pointer. LLVM writes the base for the real stack pointer in
  /// call sites, and for a variable that has only one location.
  bool misreadsBase(const llvm::MachineInstr &MI) const {
    return OffBase.contains(&MI);
  }
  bool everMisreadsBase() const { return !OffBase.empty(); }

private:
  void findBlocksOutsideFrame(const llvm::MachineFunction &MF);

  /// Nothing for a frame of varying size, say. LLVM has placed such a frame,
  /// and its own addresses hold between the prologue and the epilogue.
  std::optional<FrameStates> States;
  llvm::DenseSet<const llvm::MachineBasicBlock *> StartsOutside;
  bool IsShrinkWrapped = false;
  llvm::DenseSet<const llvm::MachineInstr *> OffBase;
  FrameState Now;
  const llvm::MachineInstr *PrologueEnd = nullptr;
  bool IsOutside = false;
};

} // namespace dlhybrid

#endif
