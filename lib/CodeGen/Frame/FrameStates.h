// The frame's state at each instruction, worked out from the instructions
// alone. It holds after the prologue inserter, whatever later passes have
// merged, copied or moved. A depth counts the bytes below the CFA, which is the
// caller's stack pointer.
#ifndef DLHYBRID_LIB_CODEGEN_FRAME_FRAMESTATES_H
#define DLHYBRID_LIB_CODEGEN_FRAME_FRAMESTATES_H

#include "Target/TargetTraits.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/Support/Error.h"

namespace dlhybrid {

struct FrameState {
  /// Where the caller's value of a saved register is. It may be in both places.
  struct CallerValue {
    bool IsInRegister = true;
    std::optional<int64_t> SlotDepth;

    bool operator==(const CallerValue &Other) const {
      return IsInRegister == Other.IsInRegister && SlotDepth == Other.SlotDepth;
    }
  };

  int64_t StackDepth = 0;
  /// Nothing unless the frame pointer points into this frame.
  std::optional<int64_t> FrameDepth;
  bool IsSigned = false;
  /// In the order of FrameStepper::Saved.
  llvm::SmallVector<CallerValue, 8> Values;

  bool operator==(const FrameState &Other) const {
    return StackDepth == Other.StackDepth && FrameDepth == Other.FrameDepth &&
           IsSigned == Other.IsSigned && Values == Other.Values;
  }
};

/// What single instructions do to the state.
class FrameStepper {
public:
  explicit FrameStepper(const llvm::MachineFunction &MF);

  /// Fails if MI sets the stack or frame pointer in a way that we cannot
  /// follow, or overwrites the last copy of a caller's value.
  bool step(const llvm::MachineInstr &MI, FrameState &State) const;

  llvm::Register StackPointer;
  /// None if the function has no frame pointer.
  llvm::Register FramePointer;
  llvm::SmallVector<llvm::Register, 8> Saved;
  FrameState AtEntry;
  /// The stack's depth after a whole prologue. A call's arguments add to it.
  int64_t FullDepth = 0;

private:
  bool overwrite(const llvm::MachineInstr &MI, FrameState &State) const;
  bool apply(const llvm::MachineInstr &MI, const StackEffect &Effect,
             FrameState &State) const;

  const TargetTraits &Target;
  const llvm::TargetRegisterInfo &TRI;
  /// All that overlaps the stack pointer or a saved register.
  llvm::BitVector Watched;
};

class FrameStates : public FrameStepper {
public:
  /// Fails if a step does, or if paths reach a block with different frames.
  static llvm::Expected<FrameStates> follow(const llvm::MachineFunction &MF);

  /// Nothing for a block that no path reaches. Step from here for the state at
  /// each of its instructions.
  const std::optional<FrameState> &
  onEntry(const llvm::MachineBasicBlock &MBB) const {
    return OnEntry[MBB.getNumber()];
  }

private:
  explicit FrameStates(const llvm::MachineFunction &MF)
      : FrameStepper(MF), OnEntry(MF.getNumBlockIDs()) {}

  std::vector<std::optional<FrameState>> OnEntry;
};

/// Whether an exception may leave the function's own code at MI.
inline bool mayUnwindAt(const llvm::MachineInstr &MI) {
  return MI.isCall() || MI.isInlineAsm();
}

} // namespace dlhybrid

#endif
