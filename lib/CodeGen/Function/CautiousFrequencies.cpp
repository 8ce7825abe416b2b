#include "Function/CautiousFrequencies.h"

#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/SCCIterator.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineLoopInfo.h"

using namespace dlhybrid;
using namespace llvm;

static double estimateOf(const MachineBasicBlock *MBB,
                         const FunctionContext &Context) {
  return Context.Frequencies.getBlockFreqRelativeToEntryBlock(MBB);
}

// A hint says that a loop is seldom reached, not that it is short.
static void raiseRareLoops(const FunctionContext &Context,
                           MutableArrayRef<double> Runs) {
  constexpr double LeastTurnsPerCall = 1.0 / 64;
  for (const MachineLoop *Outermost : Context.Loops)
    if (double Turns = Runs[Outermost->getHeader()->getNumber()];
        Turns > 0 && Turns < LeastTurnsPerCall)
      for (const MachineBasicBlock *MBB : Outermost->blocks())
        Runs[MBB->getNumber()] =
            Runs[MBB->getNumber()] * LeastTurnsPerCall / Turns;
}

// A guess is for the usual loop, but the time is spent in the longer ones.
static void raiseLoops(const FunctionContext &Context,
                       MutableArrayRef<double> Runs) {
  constexpr std::array<double, 5> ByDepth{1, 1.5, 2.25, 3.375, 5};
  for (const MachineBasicBlock &MBB : Context.MF)
    Runs[MBB.getNumber()] *= ByDepth[std::min<size_t>(
        Context.Loops.getLoopDepth(&MBB), ByDepth.size() - 1)];
  raiseRareLoops(Context, Runs);
}

/// For each block, a number that those on a cycle with it share.
static std::vector<unsigned> findCycles(const MachineFunction &MF) {
  std::vector<unsigned> CycleOf(MF.getNumBlockIDs());
  unsigned Count = 0;
  for (auto Part = scc_begin(&MF); !Part.isAtEnd(); ++Part, ++Count)
    for (const MachineBasicBlock *MBB : *Part)
      CycleOf[MBB->getNumber()] = Count;
  return CycleOf;
}

// Another input takes other paths through a loop, above all other cases of an
// interpreter's switch. So each way keeps a part of an even share, and the
// blocks behind it rise with it.
static void raiseUnprofiledPaths(const FunctionContext &Context,
                                 MutableArrayRef<double> Runs) {
  constexpr double PartOfBranch = 1.0 / 32, PartOfSwitch = 1.0 / 4;
  std::vector<unsigned> CycleOf = findCycles(Context.MF);
  auto GoesRound = [&](const MachineBasicBlock *From,
                       const MachineBasicBlock *To) {
    const MachineLoop *Loop = Context.Loops.getLoopFor(From);
    // Where each case ends in its own copy of the switch, LLVM sees no loop.
    bool IsThreaded = From->succ_size() > 2 && To->pred_size() > 2;
    return CycleOf[From->getNumber()] == CycleOf[To->getNumber()] &&
           !To->isEHPad() && (!Loop || Loop->contains(To) || IsThreaded);
  };
  for (const auto *Node : depth_first(Context.Dominators.getRootNode())) {
    const MachineBasicBlock *MBB = Node->getBlock();
    double &Own = Runs[MBB->getNumber()];
    if (Node->getIDom() && GoesRound(Node->getIDom()->getBlock(), MBB)) {
      const MachineBasicBlock *Above = Node->getIDom()->getBlock();
      double Before = estimateOf(Above, Context);
      double Share = Own < Before ? Own / Before : 1;
      Own = std::max(Own, Share * Runs[Above->getNumber()]);
    }
    double Least = 0;
    for (const MachineBasicBlock *From : MBB->predecessors())
      if (GoesRound(From, MBB))
        Least += estimateOf(From, Context) / From->succ_size() *
                 (From->succ_size() > 2 ? PartOfSwitch : PartOfBranch);
    Own = std::max(Own, Least);
  }
}

std::vector<double>
dlhybrid::cautiousFrequencies(const FunctionContext &Context) {
  std::vector<double> Runs(Context.MF.getNumBlockIDs());
  for (const MachineBasicBlock &MBB : Context.MF)
    Runs[MBB.getNumber()] = estimateOf(&MBB, Context);
  if (Context.MF.getFunction().hasProfileData())
    raiseUnprofiledPaths(Context, Runs);
  else
    raiseLoops(Context, Runs);
  return Runs;
}
