// What the allocator must know of a target that LLVM's hooks do not say.
#ifndef DLHYBRID_LIB_CODEGEN_TARGET_TARGETTRAITS_H
#define DLHYBRID_LIB_CODEGEN_TARGET_TARGETTRAITS_H

#include "dlhybrid/Allocator/Problem.h"

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"

namespace dlhybrid {

/// What a processor of today starts, when nothing waits.
constexpr float InstructionsPerCycle = 4;

inline llvm::StringRef opcodeNameOf(const llvm::MachineInstr &MI) {
  return MI.getMF()->getSubtarget().getInstrInfo()->getName(MI.getOpcode());
}

/// What a frame holds however registers are allocated.
struct FrameFacts {
  bool Calls, HasLocals, HasFramePointer;
};

/// An exclusive store fails if memory was touched since the exclusive load.
enum class Exclusive : uint8_t { Neither, Load, Store };

/// How often one call of a function may set up its frame, if we place it.
enum class FrameFreedom : uint8_t { None, OncePerCall, Any };

/// What an instruction does with the stack pointer. Distances are from the
/// value that the stack pointer had before it.
struct StackEffect {
  static constexpr int64_t BytesPerRegister = 8;

  /// The register that is set to the stack pointer plus Added, if any.
  llvm::Register Pointer;
  int64_t Added = 0;
  /// Whole registers that are stored or loaded at Offset, by rising address.
  llvm::SmallVector<llvm::Register, 2> Moved = {};
  int64_t Offset = 0;
  /// It signs the return address, or checks and removes the signature.
  bool FlipsSignature = false;
};

struct LaneLoad {
  llvm::StringRef Opcode;
  unsigned Bytes, Lane;
};

class TargetTraits {
public:
  /// Typical sizes, in bytes.
  struct CodeSizes {
    float Copy, SlotAccess, Remat;
  };
  using ClassList = llvm::SmallVector<const llvm::TargetRegisterClass *, 8>;

  virtual ~TargetTraits() = default;

  virtual bool serves(const llvm::Triple &Target) const = 0;

  /// Classes whose registers can hold whatever those of Class can.
  virtual ClassList widerClasses(const llvm::TargetRegisterClass &Class,
                                 const llvm::MachineFunction &MF) const = 0;
  /// The names of the classes that the target has spill code for. Their
  /// subclasses of the same size have it too, and no other class does.
  virtual llvm::ArrayRef<llvm::StringLiteral> spillableClasses() const = 0;
  /// The name of the class to which a copy from or to this register confines
  /// its other side, or nothing.
  virtual llvm::StringRef classToCopyWith(llvm::StringRef /*Register*/) const {
    return {};
  }
  /// Whether the register is a tuple that the target has no copy for. Its name
  /// joins those of its members with underscores.
  virtual bool lacksTupleCopy(llvm::StringRef Register) const = 0;
  /// Whether it becomes a load, though it is not marked as one.
  virtual bool hidesLoad(const llvm::MachineInstr &) const { return false; }
  /// Whether it keeps a part of the registers that it is said to overwrite.
  virtual bool overstatesResults(const llvm::MachineInstr &) const {
    return false;
  }
  virtual Exclusive exclusiveAccess(llvm::StringRef /*Opcode*/) const {
    return Exclusive::Neither;
  }
  /// Whether instructions can take a slot or a constant in place of a register.
  virtual bool hasMemoryOperands() const = 0;
  /// The load that does what MI does, if MI takes a part of the vector in its
  /// second operand and that is in a slot.
  virtual std::optional<LaneLoad>
  laneLoadFor(const llvm::MachineInstr &MI) const = 0;
  virtual void addSlotAddress(llvm::MachineInstrBuilder &Load, int Slot,
                              const LaneLoad &Part) const = 0;
  /// Whether the last explicit operand may swap with the first implicit use.
  virtual bool commutesWithFixedInput(const llvm::MachineInstr &) const {
    return false;
  }
  /// Whether common instructions overwrite an input. Only then are the next two
  /// asked.
  virtual bool hasTwoAddressArithmetic() const { return false; }
  /// Whether ordinary code keeps several registers as one value.
  virtual bool hasTuples() const { return true; }
  /// Whether it is an addition that the target can give a third address.
  virtual bool isAddition(const llvm::MachineInstr &) const { return false; }
  /// Whether writing so many low bits of a register leaves nothing of the rest.
  virtual bool fillsWholeRegister(unsigned /*Bits*/) const { return false; }
  /// Subtarget features with which the target's allocation hints shorten code.
  virtual llvm::ArrayRef<llvm::StringLiteral> featuresWithHints() const = 0;

  /// Whether an instruction that runs in one place of the function can run in
  /// any other.
  virtual bool hasOneMode(const llvm::MachineFunction &) const { return true; }

  virtual CodeSizes codeSizes() const = 0;
  /// How many instructions a rematerializable one becomes.
  virtual unsigned lengthOf(const llvm::MachineInstr &) const { return 1; }
  /// The prologue and the epilogue, with so many general registers to save.
  virtual Expense frameExpense(FrameFacts Facts, unsigned Saved,
                               unsigned Slots) const = 0;
  /// What it adds to them to save so many registers of another bank.
  virtual Expense vectorSaveExpense(unsigned Saved) const = 0;
  virtual FrameFreedom frameFreedom(const llvm::MachineFunction &) const {
    return FrameFreedom::Any;
  }
  /// MI reads the stack pointer. Nothing if it does none of those things.
  virtual std::optional<StackEffect>
  stackEffectOf(const llvm::MachineInstr &MI,
                llvm::Register StackPointer) const = 0;
  /// Whether it tells the unwinder which key signs the return address.
  virtual bool namesSigningKey(const llvm::MachineInstr &) const {
    return false;
  }

protected:
  /// Count stores, and as many loads. Bytes is the size of one of each.
  static Expense savesAndRestores(unsigned Count, float Bytes) {
    float Pairs = Count;
    return {2 * Pairs, Pairs, Pairs, Bytes * Pairs};
  }
  static Expense sum(const Expense &A, const Expense &B) {
    return {A.Instructions + B.Instructions, A.Reads + B.Reads,
            A.Writes + B.Writes, A.Bytes + B.Bytes};
  }
  /// Lowering the stack pointer and raising it again.
  static constexpr Expense StackAdjustment{2, 0, 0, 8};
};

const TargetTraits &aarch64Traits();
const TargetTraits &x86Traits();

/// Null for a target that DLHybrid does not serve.
inline const TargetTraits *findTraits(const llvm::Triple &Target) {
  for (const TargetTraits *Each : {&aarch64Traits(), &x86Traits()})
    if (Each->serves(Target))
      return Each;
  return nullptr;
}

} // namespace dlhybrid

#endif
