// The network predicts a typical branch, which suits the allocator: it pays for
// a loop's spill code on every entry. But the layout's costs fall on turns, and
// while most loops are short, most turns are those of long ones. LLVM neither
// aligns nor rotates a loop that it takes to be short.
//
// Without a profile, LLVM also leaves the source's order only for odds of 4 to
// 1. Squaring the odds lets it act on 2 to 1, and keeps an unsure guess unsure.
#include "LayoutOdds.h"

#include "llvm/CodeGen/MachineFunction.h"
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

static void setShareOfFirst(MachineBasicBlock &Block, double Share) {
  double Total = BranchProbability::getDenominator();
  auto New =
      BranchProbability::getRaw(std::clamp(Share * Total, 1.0, Total - 1));
  Block.setSuccProbability(Block.succ_begin(), New);
  Block.setSuccProbability(Block.succ_begin() + 1, New.getCompl());
}

static void embolden(MachineBasicBlock &Block, const MachineLoopInfo &Loops) {
  constexpr double LongerLoops = 8;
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
  setShareOfFirst(Block,
                  WeightOf(First) / (WeightOf(First) + WeightOf(Second)));
}

/// Whether the edge leads to a call and then rejoins the other, and is guessed
/// to be the rarer of the two, but without much confidence.
static bool isUnsureDetour(const MachineBasicBlock &Block, unsigned Edge) {
  const MachineBasicBlock *To = Block.succ_begin()[Edge];
  BranchProbability Share = Block.getSuccProbability(Block.succ_begin() + Edge);
  return Share < BranchProbability(1, 2) && Share > BranchProbability(1, 20) &&
         To->getSingleSuccessor() == Block.succ_begin()[1 - Edge] &&
         any_of(*To, [](const MachineInstr &MI) { return MI.isCall(); });
}

void dlhybrid::setLayoutOdds(
    MachineFunction &MF, const MachineLoopInfo &Loops,
    function_ref<bool(const MachineBasicBlock &)> IsPredicted) {
  constexpr unsigned FewDetours = 4, InstructionsPerDetour = 12;
  // Each block, with the share of its first edge that keeps the detour in line.
  SmallVector<std::pair<MachineBasicBlock *, double>> Detouring;
  size_t Instructions = 0;
  for (MachineBasicBlock &Block : MF) {
    Instructions += count_if(
        Block, [](const MachineInstr &MI) { return !MI.isMetaInstruction(); });
    if (Block.succ_size() != 2 || !Block.hasSuccessorProbabilities() ||
        !IsPredicted(Block))
      continue;
    for (unsigned Edge : {0, 1})
      if (isUnsureDetour(Block, Edge))
        Detouring.emplace_back(&Block, Edge ? 0.45 : 0.55);
    embolden(Block, Loops);
  }
  // Out of line, each takes about two more instructions to get back. A function
  // that is mostly made of them keeps its order.
  if (Detouring.size() > FewDetours &&
      Detouring.size() * InstructionsPerDetour > Instructions)
    for (auto [Block, Share] : Detouring)
      setShareOfFirst(*Block, Share);
}
