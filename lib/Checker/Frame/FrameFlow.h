// The state of the frame before each instruction, from the instructions alone.
#ifndef DLHYBRID_LIB_CHECKER_FRAME_FRAMEFLOW_H
#define DLHYBRID_LIB_CHECKER_FRAME_FRAMEFLOW_H

#include "Frame/FrameFacts.h"
#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/SmallBitVector.h"
#include "llvm/Support/Error.h"

namespace dlhybrid::checker {

/// What has been done with locals. Once an address has escaped, anyone may use
/// it.
enum class LocalUse : uint8_t { None, Named, Escaped };
using LocalUses = llvm::DenseMap<const llvm::MachineBasicBlock *, LocalUse>;

/// Where a callee-saved register's value from the entry is, on every path.
struct CallerValue {
  bool IsInRegister = true;
  llvm::SmallVector<int64_t, 1> Addresses;
};

/// Addresses are relative to the CFA, the stack pointer before the call.
struct FrameState {
  int64_t StackPointer = 0;
  /// While that register points into this frame.
  std::optional<int64_t> FramePointer;
  /// Its address and value, while code that destroys it has it pushed.
  std::optional<std::pair<int64_t, int64_t>> PushedFramePointer;
  SigningKey Signature = SigningKey::None;
  /// In the order of FrameFlow::CalleeSaved.
  llvm::SmallVector<CallerValue, 0> Values;

  // The rest holds on some path.
  /// Registers that a prologue or an epilogue was the last to write.
  llvm::SmallVector<llvm::Register, 4> Overwritten;
  /// What an epilogue has given up.
  llvm::SmallBitVector LostSlots;
  LocalUse LostLocals = LocalUse::None;
  LocalUse Locals = LocalUse::None;

  /// __builtin_longjmp has begun to load another function's frame.
  bool IsAbandoned = false;
};

class FrameFlow {
public:
  FrameFlow(const llvm::MachineFunction &MF, const LocalUses &Uses);

  /// Fails if a block is reached in two states. With \p ExcusesDeadEnds, one
  /// from which the function cannot return is left without a state instead.
  llvm::Error solve(bool ExcusesDeadEnds);
  /// None if no path leads there.
  const std::optional<FrameState> &
  stateAt(const llvm::MachineBasicBlock &MBB) const {
    return OnEntry[MBB.getNumber()];
  }
  void apply(const llvm::MachineInstr &MI, FrameState &State) const;

  /// Whether it writes the stack or frame pointer in a way that is not
  /// followed.
  bool isUnknownMove(const llvm::MachineInstr &MI) const;
  bool isUp(const FrameState &State) const {
    return State.StackPointer - BytesInRedZone <= Bottom;
  }
  bool canReturnFrom(const llvm::MachineBasicBlock &MBB) const {
    return CanReturn[MBB.getNumber()];
  }
  bool holdsCallerValue(llvm::Register Reg, const FrameState &State) const;
  std::optional<int> slotOf(const llvm::MachineMemOperand &Access) const;
  std::string nameOf(llvm::Register Reg) const;

  const llvm::MachineFunction &MF;
  const llvm::TargetRegisterInfo &TRI;
  /// The second is no register in a function without one.
  const llvm::Register StackPointer, FramePointer;
  /// The stack pointer at the entry, and with the whole frame set up.
  const int64_t Top, Bottom;
  const llvm::SmallVector<llvm::Register> CalleeSaved;

private:
  bool writes(const llvm::MachineInstr &MI, llvm::Register Pointer) const;
  void access(const StackAccess &Access, FrameState &State) const;
  void compute(const llvm::MachineInstr &MI, FrameState &State) const;
  void noteWrites(const llvm::MachineInstr &MI, FrameState &State) const;
  llvm::Error passOn(const llvm::MachineBasicBlock &MBB, bool ExcusesDeadEnds);

  const LocalUses &Uses;
  const int64_t RedZone, BytesInRedZone;
  llvm::BitVector CanReturn, IsPending, IsExcused;
  std::vector<std::optional<FrameState>> OnEntry;
};

bool isFrameCode(const llvm::MachineInstr &MI);
/// The call whose exception goes to a landing pad after \p MBB, if any.
const llvm::MachineInstr *findInvoke(const llvm::MachineBasicBlock &MBB);

} // namespace dlhybrid::checker

#endif
