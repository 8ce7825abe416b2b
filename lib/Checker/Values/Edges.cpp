#include "Values/Edges.h"
#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/Function.h"

using namespace llvm;

namespace dlhybrid::checker {

/// An invoke is the last call between the block's last two labels. Without
/// them, a funclet's return is what leads to the pad.
static const MachineInstr *findInvoke(const MachineBasicBlock &MBB) {
  const MachineInstr *Call = nullptr;
  bool InRange = false;
  for (const MachineInstr &MI : reverse(MBB)) {
    if (MI.isEHLabel() && std::exchange(InRange, true))
      return Call;
    if (InRange && !Call && (MI.isCall() || MI.isInlineAsm()))
      Call = &MI;
  }
  return nullptr;
}

static const MachineInstr *findExit(const MachineBasicBlock &MBB) {
  if (MBB.hasEHPadSuccessor())
    return findInvoke(MBB);
  for (const MachineInstr &MI : reverse(MBB))
    if (MI.getOpcode() == TargetOpcode::INLINEASM_BR)
      return &MI;
  return nullptr;
}

static bool names(const MachineInstr &MI, const MachineBasicBlock *Target) {
  return any_of(MI.operands(), [&](const MachineOperand &MO) {
    return MO.isMBB() && MO.getMBB() == Target;
  });
}

/// A label of an asm goto may be where the block goes on to as well.
static bool continuesTo(const MachineBasicBlock &MBB, const MachineInstr &Exit,
                        const MachineBasicBlock *Label) {
  if (MBB.getFirstTerminator() != MBB.end())
    return any_of(MBB.terminators(),
                  [&](const MachineInstr &MI) { return names(MI, Label); });
  return MBB.isLayoutSuccessor(Label) && names(Exit, Label);
}

Edges findEdges(const MachineBasicBlock &MBB) {
  Edges Found;
  Found.Exit = findExit(MBB);
  for (const MachineBasicBlock *Successor : MBB.successors()) {
    bool Early =
        Found.Exit && (Successor->isEHPad() || names(*Found.Exit, Successor));
    if (Early)
      Found.Early.push_back(Successor->getNumber());
    if (!Early || continuesTo(MBB, *Found.Exit, Successor))
      Found.AtEnd.push_back(Successor->getNumber());
  }
  return Found;
}

static const Function *findCallee(const MachineInstr &Call) {
  for (const MachineOperand &MO : Call.operands())
    if (MO.isGlobal())
      return dyn_cast<Function>(MO.getGlobal());
  return nullptr;
}

SmallVector<const MachineInstr *, 2> findSetjmps(const MachineFunction &MF) {
  SmallVector<const MachineInstr *, 2> Builtin, Named, Unnamed;
  for (const MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB) {
      if (MI.isBranch() && !MI.isCall() &&
          any_of(MI.operands(),
                 [](const MachineOperand &MO) { return MO.isRegMask(); }))
        Builtin.push_back(&MI);
      if (!MI.isCall() || !MF.exposesReturnsTwice())
        continue;
      if (const Function *Callee = findCallee(MI); !Callee)
        Unnamed.push_back(&MI);
      else if (Callee->hasFnAttribute(Attribute::ReturnsTwice))
        Named.push_back(&MI);
    }
  // Where setjmp is called through a register, any such call may be the one.
  append_range(Builtin, Named.empty() ? Unnamed : Named);
  return Builtin;
}

} // namespace dlhybrid::checker
