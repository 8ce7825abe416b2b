#ifndef DLHYBRID_LIB_CODEGEN_TARGET_REGISTERFILE_H
#define DLHYBRID_LIB_CODEGEN_TARGET_REGISTERFILE_H

#include "Target/TargetTraits.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/CodeGen/RegisterClassInfo.h"

#include <deque>
#include <map>
#include <memory>

namespace dlhybrid {

/// Whether the classes' slots have the same size and alignment.
bool haveSameSlots(const llvm::TargetRegisterInfo &TRI,
                   const llvm::TargetRegisterClass &A,
                   const llvm::TargetRegisterClass &B);

/// How a target's register units group into lanes, and lanes into banks.
struct UnitGroups {
  explicit UnitGroups(const llvm::TargetRegisterInfo &TRI);

  /// For each unit, one unit that stands for its lane, and one for its bank.
  std::vector<unsigned> Lane, Bank;
};

/// A target's registers as lanes and colors, for functions that reserve and
/// save the same ones. It works out only what it is asked for.
class RegisterFile {
public:
  struct BankInfo {
    std::vector<std::string> LaneNames;
    /// For each lane, a register that is that lane alone, and all its units.
    std::vector<llvm::MCRegister> LaneRegisters;
    std::vector<llvm::SmallVector<llvm::MCRegUnit, 4>> LaneUnits;
    LaneMask CalleeSaved = 0;
  };

  struct ClassInfo {
    const llvm::TargetRegisterClass *Class = nullptr;
    const BankInfo *Bank = nullptr;
    /// By color.
    llvm::SmallVector<llvm::MCRegister, 32> Registers;
    llvm::SmallVector<LaneMask, 32> Lanes;
    ColorMask Colors = 0;
    /// Each color is the lane of the same number.
    bool ColorsAreLanes = true;
    bool CanSpill = false;
    /// The class to which a value may move away from its narrow operands.
    mutable const ClassInfo *Widest = nullptr;
    mutable llvm::SmallDenseMap<const llvm::TargetRegisterClass *, ColorMask>
        ColorsInClass;

    /// Targets cannot copy every kind of tuple, nor a partly defined one.
    bool canCopy() const {
      return CanSpill && llvm::all_of(Lanes, [](LaneMask Each) {
               return llvm::popcount(Each) <= 1;
             });
    }
    ColorMask colorsIn(const llvm::TargetRegisterClass &Other) const;
    ColorMask colorsClobberedBy(const uint32_t *RegisterMask,
                                const llvm::TargetRegisterInfo &TRI) const;
  };

  RegisterFile(const llvm::MachineFunction &MF,
               std::shared_ptr<const UnitGroups> Groups);

  /// Serves another function from now on, if its registers are the same.
  bool adopt(const llvm::MachineFunction &Function);

  const ClassInfo &classOf(const llvm::TargetRegisterClass *Class);
  const ClassInfo &widestClassOf(const llvm::TargetRegisterClass *Class);
  const BankInfo &generalBank();
  /// Null if this release of LLVM has no such class.
  const llvm::TargetRegisterClass *classNamed(llvm::StringRef Name) const;
  unsigned opcodeNamed(llvm::StringRef Name);

  /// The lanes of Bank that a register overlaps.
  LaneMask lanesOf(llvm::MCRegister Reg, const BankInfo &Bank) const;

  /// Some register of the class, even if none is allocatable.
  llvm::MCRegister anyRegister(const llvm::TargetRegisterClass *Class);

  const TargetTraits &Target;

private:
  struct UnitPlace {
    const BankInfo *Bank = nullptr;
    uint8_t Lane = 0;
  };

  unsigned bankKey(llvm::MCRegister Reg) const;
  const BankInfo &bankOf(llvm::MCRegister Reg);
  std::vector<llvm::MCRegister> laneOrder(unsigned Key) const;
  const llvm::TargetRegisterClass *
  widestSuperClass(const llvm::TargetRegisterClass *Class);

  const llvm::MachineFunction *MF;
  const llvm::TargetRegisterInfo &TRI;
  std::shared_ptr<const UnitGroups> Groups;
  llvm::BitVector Reserved;
  std::vector<llvm::MCPhysReg> CalleeSaved;
  llvm::RegisterClassInfo Orders;
  bool OrdersAreCurrent = false;
  TargetTraits::ClassList Spillable;
  llvm::StringMap<const llvm::TargetRegisterClass *> ClassesByName;
  llvm::StringMap<unsigned> Opcodes;
  std::vector<UnitPlace> Units;
  std::map<unsigned, BankInfo> Banks;
  std::vector<std::unique_ptr<ClassInfo>> Classes;
};

/// Keeps the register files that one thread's functions have needed.
class RegisterFileCache {
public:
  RegisterFile &get(const llvm::MachineFunction &MF);

private:
  std::map<const llvm::TargetRegisterInfo *, std::shared_ptr<const UnitGroups>>
      Groups;
  std::deque<RegisterFile> Files;
};

} // namespace dlhybrid

#endif
