// Two of LLVM's later AArch64 passes take a DBG_VALUE for code, so that -g
// changes what they do. Splitting makes many DBG_VALUEs, and this pass keeps
// them out of the places that matter.
#include "Debug/DebugValues.h"

#include "llvm/IR/DebugInfoMetadata.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

/// The scheduler pins the instruction just before a CFI directive, and does not
/// look past a DBG_VALUE for it.
void moveAfterDirectives(MachineBasicBlock &Block) {
  for (MachineInstr &MI : make_early_inc_range(Block)) {
    if (!MI.isCFIInstruction())
      continue;
    MachineBasicBlock::iterator First = MI;
    while (First != Block.begin() && std::prev(First)->isDebugInstr())
      --First;
    Block.splice(First, &Block, MI);
  }
}

/// The load/store optimiser counts the registers in a block's first instruction
/// as used. An undefined value names none, and the real one replaces it at
/// once.
void startWithoutRegister(MachineBasicBlock &Block) {
  if (Block.empty() || !Block.front().isDebugValue())
    return;
  MachineInstr *Undefined =
      Block.getParent()->CloneMachineInstr(&Block.front());
  Undefined->setDebugValueUndef();
  Block.insert(Block.begin(), Undefined);
}

/// It also keeps a register alive that a DBG_VALUE names between two stores. A
/// variable that goes straight to its slot can do without that one.
void skipRegisterBeforeSpill(MachineInstr &Store) {
  MachineBasicBlock &Block = *Store.getParent();
  auto IsSetAfter = [&](const MachineInstr &Old) {
    for (const MachineInstr *New = Store.getNextNode();
         New && New->isDebugValue(); New = New->getNextNode())
      if (New->getDebugVariable() == Old.getDebugVariable() &&
          New->getDebugLoc().getInlinedAt() ==
              Old.getDebugLoc().getInlinedAt() &&
          New->getDebugExpression()->getFragmentInfo() ==
              Old.getDebugExpression()->getFragmentInfo())
        return true;
    return false;
  };
  for (MachineInstr &Old : make_early_inc_range(make_range(
           std::next(Store.getReverseIterator()), Block.instr_rend()))) {
    if (!Old.isDebugValue())
      return;
    if (Old.isNonListDebugValue() && Old.getDebugOperand(0).isReg() &&
        Store.killsRegister(Old.getDebugOperand(0).getReg(), nullptr) &&
        IsSetAfter(Old))
      Old.eraseFromParent();
  }
}

struct DebugShield : DebugPass {
  static inline char ID = 0;
  DebugShield() : DebugPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (!usesDebugValues(MF))
      return false;
    for (MachineBasicBlock &Block : MF) {
      moveAfterDirectives(Block);
      for (MachineInstr &MI : Block)
        if (MI.mayStore())
          skipRegisterBeforeSpill(MI);
      startWithoutRegister(Block);
    }
    return true;
  }
};

RegisterPass<DebugShield>
    ShieldRegistration("dlhybrid-shield-debug-values",
                       "Keep debug values from changing code");

} // namespace

char &dlhybrid::DebugShieldID = DebugShield::ID;
