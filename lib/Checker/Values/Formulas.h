// The original instructions that may be repeated elsewhere. A constant (a
// number, an address, an invariant load) needs no other register. A derivation
// gives the same result again from the same inputs.
#ifndef DLHYBRID_LIB_CHECKER_VALUES_FORMULAS_H
#define DLHYBRID_LIB_CHECKER_VALUES_FORMULAS_H

#include "Facts/Snapshot.h"
#include <optional>
#include <unordered_map>

namespace dlhybrid::checker {

class Formulas {
public:
  Formulas(const Snapshot &Before, const llvm::TargetInstrInfo &TII);

  /// The number of the constant that \p MI computes, if it computes one.
  std::optional<unsigned> findConstant(const llvm::MachineInstr &MI) const;
  /// The original instructions that set \p Reg to a constant.
  llvm::ArrayRef<const llvm::MachineInstr *>
  constantDefsOf(llvm::Register Reg) const;
  /// Those whose last operand, such as a number, is \p Last.
  llvm::ArrayRef<const llvm::MachineInstr *>
  constantsEndingIn(const llvm::MachineOperand &Last) const;
  /// The derivations that differ from \p MI in their registers at most.
  llvm::ArrayRef<const llvm::MachineInstr *>
  derivationsLike(const llvm::MachineInstr &MI) const;

private:
  struct Formula {
    llvm::StringRef Opcode;
    llvm::SmallVector<llvm::MachineOperand, 2> Inputs;
    bool operator==(const Formula &Other) const;
  };
  struct FormulaHash {
    size_t operator()(const Formula &F) const;
  };

  using InstrList = llvm::SmallVector<const llvm::MachineInstr *, 1>;

  Formula formulaOf(const llvm::MachineInstr &MI) const;
  Formula formulaWithoutRegisters(const llvm::MachineInstr &MI) const;

  const llvm::TargetInstrInfo &TII;
  std::unordered_map<Formula, unsigned, FormulaHash> Numbers;
  llvm::DenseMap<llvm::Register, InstrList> Defs;
  std::unordered_map<Formula, InstrList, FormulaHash> ByLastInput, Derivations;
};

} // namespace dlhybrid::checker

#endif
