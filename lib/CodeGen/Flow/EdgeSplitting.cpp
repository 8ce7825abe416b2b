// The blocks are made while the code is still in SSA form, so the copies of
// phis go there too. LLVM's branch folding removes those that stay empty.
#include "dlhybrid/CodeGen/Passes.h"
#include "dlhybrid/CodeGen/Served.h"
#include "dlhybrid/Support/MachinePass.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/Statistic.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineLoopInfo.h"

using namespace dlhybrid;
using namespace llvm;

#define DEBUG_TYPE "dlhybrid"
ALWAYS_ENABLED_STATISTIC(NumEdgesSplit, "Unlikely edges split");

namespace {

/// Splitting one edge takes a look at all the others of both blocks.
constexpr unsigned MostEdges = 1024;

// Code on a likely edge would cost a jump where it runs most.
bool isWorthSplitting(const MachineBasicBlock &From,
                      MachineBasicBlock::const_succ_iterator Edge) {
  const MachineBasicBlock &To = **Edge;
  return From.succ_size() > 1 && To.pred_size() > 1 && &From != &To &&
         std::max(From.succ_size(), To.pred_size()) <= MostEdges &&
         From.getSuccProbability(Edge) <= BranchProbability(1, 2);
}

/// The blocks that can be left before any call is made.
BitVector findBlocksBeforeCalls(const MachineFunction &MF) {
  BitVector Early(MF.getNumBlockIDs());
  for (auto Step = df_begin(&MF); Step != df_end(&MF);)
    if (any_of(**Step, [](const MachineInstr &MI) { return MI.isCall(); })) {
      Step.skipChildren();
    } else {
      Early.set((*Step)->getNumber());
      ++Step;
    }
  return Early;
}

bool splitEdges(MachineFunction &MF, Pass &Self) {
  const Function &F = MF.getFunction();
  if (!isServed(F) || F.hasOptNone() || F.hasOptSize())
    return false;
  SmallVector<std::pair<MachineBasicBlock *, MachineBasicBlock *>> Edges;
  // Every block costs compile time. Few pay but those that may take a phi's
  // copies, a prologue or a loop's spill code.
  BitVector Early = findBlocksBeforeCalls(MF);
  auto *Loops = Self.getAnalysisIfAvailable<MachineLoopInfoWrapperPass>();
  for (MachineBasicBlock &From : MF) {
    bool MayPay =
        Early[From.getNumber()] || !Loops || Loops->getLI().getLoopFor(&From);
    for (auto *Edge = From.succ_begin(); Edge != From.succ_end(); ++Edge)
      if (isWorthSplitting(From, Edge) && (MayPay || !(*Edge)->phis().empty()))
        Edges.emplace_back(&From, *Edge);
  }
  unsigned Split = 0;
  for (auto [From, To] : Edges)
    Split += From->isSuccessor(To) && From->SplitCriticalEdge(To, Self);
  NumEdgesSplit += Split;
  // Of the analyses that live here, splitting updates only the loops.
  if (auto *Tree =
          Self.getAnalysisIfAvailable<MachineDominatorTreeWrapperPass>();
      Tree && Split)
    Tree->getDomTree().recalculate(MF);
  return Split;
}

} // namespace

char &dlhybrid::EdgeSplittingID = definePass<splitEdges>(
    "dlhybrid-split-edges", "Split unlikely critical edges");
