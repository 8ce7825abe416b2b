// The network predicts a typical branch, which suits the allocator: it pays for
// a loop's spill code on every entry. But the layout's costs fall on turns, and
// while most loops are short, most turns are those of long ones. LLVM neither
// aligns nor rotates a loop that it takes to be short.
//
// Without a profile, LLVM also leaves the source's order only for odds of 4 to
// 1. Squaring the odds lets it act on 2 to 1, and keeps an unsure guess unsure.
#include "LayoutOdds.h"

#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/IR/Function.h"

using namespace llvm;

static bool callsColdFunction(const MachineBasicBlock *Block) {
  return any_of(*Block, [](const MachineInstr &MI) {
    return MI.isCall() &&
           any_of(MI.explicit_operands(), [](const MachineOperand &Each) {
             const auto *Callee = Each.isGlobal()
                                      ? dyn_cast<Function>(Each.getGlobal())
                                      : nullptr;
             return Callee && Callee->hasFnAttribute(Attribute::Cold);
           });
  });
}

void dlhybrid::setLayoutOdds(MachineBasicBlock &Block,
                             const MachineLoopInfo &Loops) {
  constexpr double LongerLoops = 8;
  if (Block.succ_size() != 2 || !Block.hasSuccessorProbabilities())
    return;
  auto *First = Block.succ_begin(), *Second = First + 1;
  const MachineLoop *Loop = Loops.getLoopFor(&Block);
  bool HasExit = Loop && Loop->contains(*First) != Loop->contains(*Second);
  // The program says that such a loop seldom turns.
  if (HasExit && (callsColdFunction(&Block) ||
                  callsColdFunction(Loop->contains(*First) ? *First : *Second)))
    return;
  auto WeightOf = [&](MachineBasicBlock::succ_iterator Edge) {
    double Old = std::max(Block.getSuccProbability(Edge).getNumerator(), 1U);
    return Old * (!HasExit ? Old : Loop->contains(*Edge) ? LongerLoops : 1);
  };
  double Total = BranchProbability::getDenominator();
  double Share = WeightOf(First) / (WeightOf(First) + WeightOf(Second));
  auto New =
      BranchProbability::getRaw(std::clamp(Share * Total, 1.0, Total - 1));
  Block.setSuccProbability(First, New);
  Block.setSuccProbability(Second, New.getCompl());
}
