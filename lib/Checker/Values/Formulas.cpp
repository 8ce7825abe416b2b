#include "Values/Formulas.h"
#include "Facts/TargetFacts.h"
#include "llvm/CodeGen/TargetInstrInfo.h"

using namespace llvm;

namespace dlhybrid::checker {

template <typename Map, typename Key>
static ArrayRef<const MachineInstr *> lookUp(const Map &Lists, const Key &K) {
  auto Found = Lists.find(K);
  if (Found == Lists.end())
    return {};
  return Found->second;
}

Formulas::Formulas(const Snapshot &Before, const TargetInstrInfo &TII)
    : TII(TII) {
  for (const OriginalBlock &Block : Before.Blocks) {
    for (const OriginalInstr &Original : Block.Instrs) {
      if (Original.Role == OriginalInstr::Derived)
        Derivations[formulaWithoutRegisters(*Original.MI)].push_back(
            Original.MI);
      if (Original.Role != OriginalInstr::Constant)
        continue;
      Formula F = formulaOf(*Original.MI);
      if (!F.Inputs.empty())
        ByLastInput[{"", {F.Inputs.back()}}].push_back(Original.MI);
      Numbers.try_emplace(std::move(F), Numbers.size());
      Defs[Original.MI->getOperand(0).getReg()].push_back(Original.MI);
    }
  }
}

std::optional<unsigned> Formulas::findConstant(const MachineInstr &MI) const {
  if (MI.getNumExplicitDefs() != 1)
    return std::nullopt;
  auto Found = Numbers.find(formulaOf(MI));
  if (Found == Numbers.end())
    return std::nullopt;
  return Found->second;
}

ArrayRef<const MachineInstr *> Formulas::constantDefsOf(Register Reg) const {
  return lookUp(Defs, Reg);
}

ArrayRef<const MachineInstr *>
Formulas::constantsEndingIn(const MachineOperand &Last) const {
  return lookUp(ByLastInput, Formula{"", {Last}});
}

ArrayRef<const MachineInstr *>
Formulas::derivationsLike(const MachineInstr &MI) const {
  return lookUp(Derivations, formulaWithoutRegisters(MI));
}

Formulas::Formula Formulas::formulaOf(const MachineInstr &MI) const {
  StringRef Opcode = TII.getName(MI.getOpcode());
  if (std::optional<int> Number = impliedNumber(Opcode))
    return {PlainMove, {MachineOperand::CreateImm(*Number)}};
  Formula F{Opcode, {}};
  for (const MachineOperand &MO : drop_begin(MI.explicit_operands()))
    F.Inputs.push_back(MO.isReg() && MO.isUndef()
                           ? MachineOperand::CreateReg(Register(), false)
                           : MO);
  return F;
}

Formulas::Formula
Formulas::formulaWithoutRegisters(const MachineInstr &MI) const {
  Formula F = formulaOf(MI);
  erase_if(F.Inputs, [](const MachineOperand &MO) { return MO.isReg(); });
  return F;
}

bool Formulas::Formula::operator==(const Formula &Other) const {
  return Opcode == Other.Opcode &&
         std::equal(Inputs.begin(), Inputs.end(), Other.Inputs.begin(),
                    Other.Inputs.end(),
                    [](const MachineOperand &A, const MachineOperand &B) {
                      return A.isIdenticalTo(B);
                    });
}

size_t Formulas::FormulaHash::operator()(const Formula &F) const {
  return hash_combine(F.Opcode, hash_combine_range(F.Inputs));
}

} // namespace dlhybrid::checker
