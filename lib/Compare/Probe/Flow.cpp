#include "Flow.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Transforms/Utils/SampleProfileInference.h"

#include <cmath>
#include <ctime>

using namespace dlhybrid;
using namespace llvm;

void Flow::addEdge(unsigned From, unsigned To) {
  if (!EdgeCounts.try_emplace({From, To}, 0).second)
    return;
  Nodes[From].Successors.push_back(To);
  Nodes[To].Predecessors.push_back(From);
}

/// LLVM's solver takes only nodes that lie between the entry and an exit.
std::vector<unsigned> Flow::findNodesOnPaths() const {
  auto Reach = [&](SmallVector<unsigned> Pending, auto Node::*Neighbors) {
    BitVector Reached(Nodes.size());
    while (!Pending.empty())
      if (unsigned Next = Pending.pop_back_val(); !Reached[Next]) {
        Reached.set(Next);
        append_range(Pending, Nodes[Next].*Neighbors);
      }
    return Reached;
  };
  SmallVector<unsigned> Exits;
  for (auto [Number, Each] : enumerate(Nodes))
    if (Each.Successors.empty())
      Exits.push_back(Number);
  BitVector OnPath = Reach({0}, &Node::Successors);
  OnPath &= Reach(Exits, &Node::Predecessors);
  return {OnPath.set_bits_begin(), OnPath.set_bits_end()};
}

/// Real counts are as likely too high as too low, unlike samples.
static ProfiParams solverCosts() {
  ProfiParams Costs;
  Costs.EvenFlowDistribution = Costs.RebalanceUnknown = true;
  Costs.CostBlockInc = Costs.CostBlockDec = 100;
  Costs.CostBlockZeroInc = 110;
  Costs.CostBlockEntryInc = Costs.CostBlockEntryDec = 200;
  Costs.CostJumpUnknownInc = Costs.CostJumpUnknownFTInc = 1;
  return Costs;
}

void Flow::solve() {
  for (Node &Each : Nodes) {
    sort(Each.Votes);
    Each.Count =
        Each.Votes.empty() ? 0 : Each.Votes[(Each.Votes.size() - 1) / 2];
  }
  std::vector<unsigned> Kept = findNodesOnPaths();
  if (Kept.size() < 2 || !Nodes[0].Predecessors.empty())
    return;
  FlowFunction Problem;
  DenseMap<unsigned, uint64_t> Indexes;
  for (unsigned Number : Kept) {
    FlowBlock &Block = Problem.Blocks.emplace_back();
    Block.Index = Indexes[Number] = Problem.Blocks.size() - 1;
    Block.HasUnknownWeight = !hasVotes(Number);
    Block.Weight = std::llround(Nodes[Number].Count);
  }
  for (unsigned From : Kept)
    for (unsigned To : Nodes[From].Successors)
      if (Indexes.contains(To))
        Problem.Jumps.push_back({Indexes[From], Indexes[To]});
  for (FlowJump &Jump : Problem.Jumps) {
    Problem.Blocks[Jump.Source].SuccJumps.push_back(&Jump);
    Problem.Blocks[Jump.Target].PredJumps.push_back(&Jump);
  }
  std::clock_t Start = std::clock();
  applyFlowInference(solverCosts(), Problem);
  SolvingSeconds += static_cast<double>(std::clock() - Start) / CLOCKS_PER_SEC;
  for (auto [Number, Block] : zip(Kept, Problem.Blocks))
    Nodes[Number].Count = static_cast<double>(Block.Flow);
  for (const FlowJump &Jump : Problem.Jumps)
    EdgeCounts[{Kept[Jump.Source], Kept[Jump.Target]}] =
        static_cast<double>(Jump.Flow);
}
