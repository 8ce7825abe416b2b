// What the checker knows of the instructions that build and use a frame. It
// recognises none on a target other than x86 and AArch64.
#ifndef DLHYBRID_LIB_CHECKER_FRAME_FRAMEFACTS_H
#define DLHYBRID_LIB_CHECKER_FRAME_FRAMEFACTS_H

#include "llvm/CodeGen/MachineFunction.h"

namespace dlhybrid::checker {

/// To = From + Bytes, on whole pointers.
struct PointerStep {
  llvm::Register To, From;
  int64_t Bytes = 0;
};
std::optional<PointerStep> describePointerStep(const llvm::MachineInstr &MI);

/// A push or a pop, or AArch64's load or store at the stack pointer.
struct StackAccess {
  /// What it adds to the stack pointer.
  int64_t Change = 0;
  /// The address of the first register, from the stack pointer as it was.
  int64_t Offset = 0;
  bool IsStore = false;
  /// By rising address. No register stands for something else that is pushed.
  llvm::SmallVector<llvm::Register, 2> Registers = {};
  int64_t BytesEach = 8;
};
std::optional<StackAccess> describeStackAccess(const llvm::MachineInstr &MI,
                                               llvm::Register StackPointer);

/// What is added to \p Base, if it begins one of x86's addresses.
std::optional<int64_t> displacementFrom(const llvm::MachineOperand &Base);

bool isPlainX86Load(const llvm::MachineInstr &MI);

enum class SigningKey : uint8_t { None, A, B };

/// The addition of a signature to the return address, or its check and removal.
struct Signing {
  SigningKey Key;
  bool Adds;
};
std::optional<Signing> describeSigning(const llvm::MachineInstr &MI);
/// Whether it tells the unwinder that its section signs with the B key.
bool announcesKeyB(const llvm::MachineInstr &MI);

/// The bytes below the stack pointer that a signal leaves alone.
int64_t redZoneBytes(const llvm::MachineFunction &MF);
/// How many bytes of the frame's stated size may lie in that zone.
int64_t frameBytesInRedZone(const llvm::MachineFunction &MF);

} // namespace dlhybrid::checker

#endif
