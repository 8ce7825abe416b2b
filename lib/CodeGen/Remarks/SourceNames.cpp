// LLVM takes the debug instructions out of a function before the allocator
// runs, so an earlier pass reads the variables from them.
#include "Remarks/SourceNames.h"

#include "dlhybrid/CodeGen/PassSettings.h"
#include "dlhybrid/CodeGen/Passes.h"
#include "dlhybrid/CodeGen/Served.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/OptimizationRemarkEmitter.h"
#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

/// By defining instruction and operand, since registers get renamed. A thread
/// takes one function through the allocator before the next.
thread_local DenseMap<std::pair<const MachineInstr *, unsigned>, StringRef>
    NameOfDefinition;

/// An argument or a call's result soon moves from its register to a virtual
/// one.
Register virtualRegisterAt(const MachineInstr &MI, const MachineOperand &MO) {
  constexpr unsigned Reach = 64;
  if (!MO.isReg() || !MO.getReg().isPhysical())
    return MO.isReg() ? MO.getReg() : Register();
  const MachineBasicBlock &Block = *MI.getParent();
  const TargetRegisterInfo &TRI = *MI.getMF()->getSubtarget().getRegisterInfo();
  unsigned Seen = 0;
  for (const MachineInstr &Next : instructionsWithoutDebug(
           std::next(MI.getIterator()), Block.instr_end())) {
    if (Next.isCopy() && Next.getOperand(0).getReg().isVirtual() &&
        TRI.regsOverlap(Next.getOperand(1).getReg(), MO.getReg()))
      return Next.getOperand(0).getReg();
    if (++Seen == Reach || Next.modifiesRegister(MO.getReg(), &TRI))
      break;
  }
  return {};
}

/// Finds the register that a DBG_VALUE or a DBG_INSTR_REF means.
class Referents {
public:
  explicit Referents(const MachineFunction &MF) : MF(MF) {
    for (const MachineBasicBlock &Block : MF)
      for (const MachineInstr &MI : Block.instrs())
        if (MI.isDebugPHI())
          Numbered[MI.getOperand(1).getImm()] = &MI;
        else if (unsigned Number = MI.peekDebugInstrNum())
          Numbered[Number] = &MI;
    for (const auto &Each : MF.DebugValueSubstitutions)
      Substitutes[Each.Src] = Each.Dest;
  }

  Register of(const MachineInstr &Binding) const {
    const MachineOperand &MO = Binding.getDebugOperand(0);
    if (!MO.isDbgInstrRef())
      return virtualRegisterAt(Binding, MO);
    Reference Meant(MO.getInstrRefInstrIndex(), MO.getInstrRefOpIndex());
    for (size_t Left = Substitutes.size(); Left && Substitutes.contains(Meant);
         --Left)
      Meant = Substitutes.lookup(Meant);
    if (auto Phi = MF.DebugPHIPositions.find(Meant.first);
        Phi != MF.DebugPHIPositions.end())
      return Phi->second.Reg;
    const MachineInstr *MI = Numbered.lookup(Meant.first);
    return MI && Meant.second < MI->getNumOperands()
               ? virtualRegisterAt(*MI, MI->getOperand(Meant.second))
               : Register();
  }

private:
  using Reference = MachineFunction::DebugInstrOperandPair;

  const MachineFunction &MF;
  DenseMap<unsigned, const MachineInstr *> Numbered;
  DenseMap<Reference, Reference> Substitutes;
};

/// Whether the operand is the variable or a field of it, perhaps at another
/// width, and not just something that it can be computed from.
bool bindsDirectly(const MachineInstr &MI) {
  return MI.isDebugValueLike() && MI.getNumDebugOperands() == 1 &&
         !MI.isIndirectDebugValue() &&
         !MI.getDebugVariable()->getName().empty() &&
         all_of(MI.getDebugExpression()->expr_ops(), [](const auto &Step) {
           return is_contained<uint64_t>(
               {dwarf::DW_OP_LLVM_arg, dwarf::DW_OP_LLVM_fragment,
                dwarf::DW_OP_LLVM_convert, dwarf::DW_OP_stack_value},
               Step.getOp());
         });
}

/// Of a register's variables the function's own wins, and then the commonest.
DenseMap<Register, StringRef> nameRegisters(const MachineFunction &MF) {
  using Claim = std::pair<bool, unsigned>;
  MapVector<std::pair<Register, StringRef>, Claim> Claims;
  Referents Registers(MF);
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI :
         make_filter_range(Block.instrs(), bindsDirectly))
      if (Register Reg = Registers.of(MI); Reg.isVirtual()) {
        Claim &Each = Claims[{Reg, MI.getDebugVariable()->getName()}];
        Each.first |= !MI.getDebugLoc().getInlinedAt();
        ++Each.second;
      }
  DenseMap<Register, Claim> Best;
  DenseMap<Register, StringRef> Names;
  for (auto [Named, Each] : Claims)
    if (auto [Reg, Name] = Named; Each > Best[Reg]) {
      Best[Reg] = Each;
      Names[Reg] = Name;
    }
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI : Block.instrs())
      if (MI.isCopy())
        for (unsigned From : {0, 1})
          if (StringRef Name = Names.lookup(MI.getOperand(From).getReg());
              !Name.empty() && MI.getOperand(1 - From).getReg().isVirtual())
            Names.try_emplace(MI.getOperand(1 - From).getReg(), Name);
  return Names;
}

class SourceNamePass final : public MachineFunctionPass {
public:
  static inline char ID = 0;
  explicit SourceNamePass(PassSettings (*SettingsOf)(const Function &))
      : MachineFunctionPass(ID), SettingsOf(SettingsOf) {}

  StringRef getPassName() const override { return "Note variables' names"; }
  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    NameOfDefinition.clear();
    const Function &F = MF.getFunction();
    if (F.getSubprogram() && isServed(F) &&
        (!SettingsOf(F).DumpFolder.empty() ||
         OptimizationRemarkEmitter::allowExtraAnalysis(F, "dlhybrid")))
      for (auto [Reg, Name] : nameRegisters(MF))
        for (const MachineOperand &Def : MF.getRegInfo().def_operands(Reg))
          NameOfDefinition[{Def.getParent(), Def.getOperandNo()}] = Name;
    return false;
  }

private:
  PassSettings (*SettingsOf)(const Function &);
};

StringRef sourceNameOf(const FunctionContext &Context, Register Reg) {
  for (const MachineOperand &Def : Context.MRI.def_operands(Reg))
    if (auto Found =
            NameOfDefinition.find({Def.getParent(), Def.getOperandNo()});
        Found != NameOfDefinition.end())
      return Found->second;
  return {};
}

} // namespace

void dlhybrid::addValueNames(const FunctionContext &Context,
                             Extraction &Source) {
  if (!NameOfDefinition.empty())
    for (const ValueSource &Each : Source.Sources)
      Source.Task.ValueNames.emplace_back(sourceNameOf(Context, Each.Reg));
}

Pass *
dlhybrid::createSourceNamePass(PassSettings (*SettingsOf)(const Function &)) {
  return new SourceNamePass(SettingsOf);
}
