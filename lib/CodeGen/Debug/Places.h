// Where the finished code can keep a value, and which instructions move one.
#ifndef DLHYBRID_LIB_CODEGEN_DEBUG_PLACES_H
#define DLHYBRID_LIB_CODEGEN_DEBUG_PLACES_H

#include "llvm/CodeGen/MachineFunction.h"

#include <map>

namespace dlhybrid {

/// The low bytes of a register, or some bytes of a slot.
struct Place {
  /// AtEntry is what a register held when the function was called.
  enum Kinds : uint8_t { InRegister, InSlot, AtEntry } Kind;
  /// 0 stands for a whole register of unknown size.
  uint8_t Bytes;
  /// The smallest register that has those bytes, or an offset in the frame.
  int32_t Id;

  static constexpr unsigned MostBytes = 64;

  auto key() const { return std::tuple(Kind, Id, Bytes); }
  bool operator==(const Place &Other) const { return key() == Other.key(); }
  bool operator<(const Place &Other) const { return key() < Other.key(); }
};

/// Such a call does not say what that code stores, or what its calls clobber.
bool callsOutlinedCode(const llvm::MachineInstr &MI);

/// Offsets are those of MachineFrameInfo: from the CFA, unless the stack is
/// realigned.
class Places {
public:
  struct Object {
    int64_t Offset, Bytes;
    /// Only its own loads and stores reach it: a spill slot or an argument.
    bool IsSlot;
    /// How it is reached while the whole frame is up.
    llvm::Register Base;
    int64_t FromBase;
  };
  struct Transfer {
    Place To, From;
  };

  explicit Places(const llvm::MachineFunction &MF);

  unsigned bytesOf(llvm::MCRegister Reg) const;
  Place inRegister(llvm::MCRegister Reg, unsigned Bytes) const;
  /// The first Bytes of Whole.
  Place narrow(Place Whole, unsigned Bytes) const;

  /// The object at or below that address. Null if Base leads to none.
  const Object *objectNear(llvm::Register Base, int64_t FromBase) const;
  /// Null unless it has a fixed size and place.
  const Object *objectOf(int Index) const;
  const Object *slotAt(int64_t Offset) const;
  /// Nothing unless it is a slot.
  std::optional<Place> accessed(const llvm::MachineMemOperand &Access) const;

  llvm::SmallVector<Transfer, 2>
  transfersOf(const llvm::MachineInstr &MI) const;
  /// The offsets at which MI may start and stop writing slots.
  llvm::SmallVector<std::pair<int64_t, int64_t>, 2>
  storesOf(const llvm::MachineInstr &MI) const;
  bool destroys(const llvm::MachineInstr &MI, Place Where) const;

  /// In the order of their offsets.
  std::vector<Object> Slots;

private:
  const llvm::MachineFunction &MF;
  const llvm::TargetRegisterInfo &TRI;
  std::map<int, Object> ByIndex;
  std::map<std::pair<unsigned, int64_t>, Object> ByAddress;
  mutable llvm::DenseMap<unsigned, unsigned> RegisterBytes;
  mutable llvm::DenseMap<std::pair<unsigned, unsigned>, unsigned> LowParts;
};

} // namespace dlhybrid

#endif
