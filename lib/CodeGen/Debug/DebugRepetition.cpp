// LiveDebugVariables follows a DBG_VALUE through splits only to the end of its
// block, and the pass that takes it further misses most moves. So before
// allocation, each DBG_VALUE is repeated in every block where it still holds.
#include "Debug/DebugValues.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

/// The DBG_VALUEs that hold at one place. Each names a virtual register.
using Bindings = SmallVector<const MachineInstr *, 0>;

/// Keeps the time linear in the size of the function.
constexpr size_t MostBindings = 128;

Register registerOf(const MachineInstr *Binding) {
  return Binding->getDebugOperand(0).getReg();
}

bool describeSameBits(const MachineInstr &A, const MachineInstr &B) {
  return A.getDebugVariable() == B.getDebugVariable() &&
         A.getDebugLoc().getInlinedAt() == B.getDebugLoc().getInlinedAt() &&
         A.getDebugExpression()->fragmentsOverlap(B.getDebugExpression());
}

bool sayTheSame(const MachineInstr &A, const MachineInstr &B) {
  return &A == &B || (describeSameBits(A, B) &&
                      A.getDebugExpression() == B.getDebugExpression() &&
                      A.isIndirectDebugValue() == B.isIndirectDebugValue() &&
                      A.getDebugOperand(0).isIdenticalTo(B.getDebugOperand(0)));
}

bool bindsArgument(const MachineInstr &MI) {
  return MI.getParent()->isEntryBlock() &&
         MI.getDebugVariable()->isParameter() &&
         !MI.getDebugLoc().getInlinedAt();
}

bool canRepeat(const MachineInstr &MI) {
  return MI.isNonListDebugValue() && MI.getDebugOperand(0).isReg() &&
         registerOf(&MI).isVirtual();
}

Bindings passThrough(const MachineBasicBlock &Block, Bindings Held) {
  for (const MachineInstr &MI : Block.instrs()) {
    if (MI.isDebugValueLike())
      erase_if(Held, [&](const MachineInstr *Old) {
        return describeSameBits(*Old, MI);
      });
    if (canRepeat(MI) && Held.size() < MostBindings)
      Held.push_back(&MI);
    for (const MachineOperand &MO : MI.all_defs())
      erase_if(Held, [&](const MachineInstr *Old) {
        return registerOf(Old) == MO.getReg();
      });
  }
  return Held;
}

Bindings keepLive(Bindings Held, const MachineBasicBlock &Block,
                  const LiveIntervals &LIS) {
  erase_if(Held, [&](const MachineInstr *Binding) {
    Register Reg = registerOf(Binding);
    return !LIS.hasInterval(Reg) ||
           !LIS.isLiveInToMBB(LIS.getInterval(Reg), &Block);
  });
  return Held;
}

/// Returns whether Held has shrunk.
bool intersect(Bindings &Held, const Bindings &Arriving) {
  size_t Before = Held.size();
  erase_if(Held, [&](const MachineInstr *Old) {
    return none_of(Arriving, [&](const MachineInstr *New) {
      return sayTheSame(*Old, *New);
    });
  });
  return Held.size() < Before;
}

/// What holds on entry to each block. A block's set only shrinks, so this ends.
std::vector<Bindings> findBindings(MachineFunction &MF,
                                   const LiveIntervals &LIS) {
  std::vector<Bindings> OnEntry(MF.getNumBlockIDs());
  BitVector Pending(OnEntry.size()), Reached(OnEntry.size());
  Reached = Pending.set(MF.front().getNumber());
  ReversePostOrderTraversal<MachineFunction *> Order(&MF);
  while (Pending.any())
    for (const MachineBasicBlock *Block : Order) {
      int Number = Block->getNumber();
      if (!Pending[Number])
        continue;
      Pending.reset(Number);
      Bindings Leaving = passThrough(*Block, OnEntry[Number]);
      for (const MachineBasicBlock *Next : Block->successors()) {
        int To = Next->getNumber();
        if (!Reached[To])
          OnEntry[To] = keepLive(Leaving, *Next, LIS);
        if (!Reached[To] || intersect(OnEntry[To], Leaving))
          Pending.set(To);
        Reached.set(To);
      }
    }
  return OnEntry;
}

/// A second DBG_VALUE makes LLVM think that an argument has changed, and stop
/// describing it by its value on entry. That pays only for an argument that
/// lives through most of a large function.
void dropShortArguments(std::vector<Bindings> &OnEntry) {
  constexpr size_t LargeFunction = 128;
  DenseMap<const MachineInstr *, size_t> Blocks;
  for (const Bindings &Held : OnEntry)
    for (const MachineInstr *Binding : Held)
      ++Blocks[Binding];
  for (Bindings &Held : OnEntry)
    erase_if(Held, [&](const MachineInstr *Binding) {
      return bindsArgument(*Binding) && (OnEntry.size() < LargeFunction ||
                                         2 * Blocks[Binding] < OnEntry.size());
    });
}

struct DebugRepetition : MachineFunctionPass {
  static inline char ID = 0;
  DebugRepetition() : MachineFunctionPass(ID) {}

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addRequired<LiveIntervalsWrapperPass>();
    Usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (!usesDebugValues(MF))
      return false;
    auto OnEntry =
        findBindings(MF, getAnalysis<LiveIntervalsWrapperPass>().getLIS());
    dropShortArguments(OnEntry);
    for (MachineBasicBlock &Block : MF) {
      auto Top = Block.SkipPHIsAndLabels(Block.begin());
      for (const MachineInstr *Binding : OnEntry[Block.getNumber()])
        Block.insert(Top, MF.CloneMachineInstr(Binding));
    }
    return true;
  }
};

RegisterPass<DebugRepetition>
    RepetitionRegistration("dlhybrid-repeat-debug-values",
                           "Repeat debug values in each block");

} // namespace

char &dlhybrid::DebugRepetitionID = DebugRepetition::ID;
