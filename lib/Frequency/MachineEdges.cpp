// One branch may have become many: a chain of tests, or a switch's tree and
// tables. Each path through them is scaled by a factor of its destination. So
// the prediction says how often a destination is reached, and LLVM's estimates
// still say by which path.
#include "MachineEdges.h"

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/IR/BasicBlock.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

using BlockSet = SmallPtrSet<MachineBasicBlock *, 32>;

/// Never zero, which no factor could raise.
double estimateOf(const MachineBasicBlock &From,
                  MachineBasicBlock::const_succ_iterator Edge) {
  return std::max(From.getSuccProbability(Edge).getNumerator(), 1U) /
         static_cast<double>(BranchProbability::getDenominator());
}

class LoweredBranch {
public:
  /// Heads has the first machine block of each block of the IR.
  LoweredBranch(MachineBasicBlock &Head, const BlockSet &Heads,
                ArrayRef<PredictedEdge> Edges);

  void weigh();

private:
  struct Destination {
    double Predicted = 0, Estimated = 0;
  };

  void findBlocks();
  Destination &destinationAt(const MachineBasicBlock &Exit);
  void estimateDestinations();
  std::optional<double> factorAt(MachineBasicBlock *To);
  void weighBlock(MachineBasicBlock &Block);

  MachineBasicBlock &Head;
  const BlockSet &Heads;
  SmallVector<MachineBasicBlock *> PostOrder;
  SmallDenseMap<const Value *, Destination> Destinations;
  /// Stands for all that has been replaced since the prediction.
  Destination Others;
  SmallDenseMap<const MachineBasicBlock *, double> Factors;
};

LoweredBranch::LoweredBranch(MachineBasicBlock &Head, const BlockSet &Heads,
                             ArrayRef<PredictedEdge> Edges)
    : Head(Head), Heads(Heads) {
  for (const PredictedEdge &Edge : Edges)
    Destinations[Edge.To].Predicted += Edge.Share;
  findBlocks();
  estimateDestinations();
  for (const PredictedEdge &Edge : Edges)
    if (Destinations[Edge.To].Estimated == 0)
      Others.Predicted += Edge.Share;
}

void LoweredBranch::findBlocks() {
  SmallPtrSet<MachineBasicBlock *, 8> Seen;
  SmallVector<std::pair<MachineBasicBlock *, unsigned>> Path = {{&Head, 0}};
  while (!Path.empty()) {
    auto &[Block, Visited] = Path.back();
    if (Visited == Block->succ_size()) {
      PostOrder.push_back(Path.pop_back_val().first);
      continue;
    }
    MachineBasicBlock *To = Block->succ_begin()[Visited++];
    if (!Heads.contains(To) && Seen.insert(To).second)
      Path.emplace_back(To, 0);
  }
}

/// Loop passes may have put a few blocks on the edge.
LoweredBranch::Destination &
LoweredBranch::destinationAt(const MachineBasicBlock &Exit) {
  constexpr unsigned MaxBlocksOnEdge = 3;
  const BasicBlock *Here = Exit.getBasicBlock();
  for (unsigned Step = 0; Here && Step <= MaxBlocksOnEdge; ++Step) {
    if (auto Found = Destinations.find(Here); Found != Destinations.end())
      return Found->second;
    Here = Here->getSingleSuccessor();
  }
  return Others;
}

void LoweredBranch::estimateDestinations() {
  SmallDenseMap<const MachineBasicBlock *, double> Inflow = {{&Head, 1}};
  for (MachineBasicBlock *Block : reverse(PostOrder)) {
    double Reached = Inflow.lookup(Block);
    for (auto *Edge = Block->succ_begin(); Edge != Block->succ_end(); ++Edge)
      (Heads.contains(*Edge) ? destinationAt(**Edge).Estimated
                             : Inflow[*Edge]) +=
          Reached * estimateOf(*Block, Edge);
  }
}

/// There is none on the way back in a loop that one instruction has become, or
/// on a way that reaches no predicted block.
std::optional<double> LoweredBranch::factorAt(MachineBasicBlock *To) {
  if (Heads.contains(To)) {
    const Destination &End = destinationAt(*To);
    if (End.Predicted > 0 && End.Estimated > 0)
      return End.Predicted / End.Estimated;
  } else if (auto Found = Factors.find(To); Found != Factors.end()) {
    return Found->second;
  }
  return std::nullopt;
}

/// An edge without a factor keeps its probability.
void LoweredBranch::weighBlock(MachineBasicBlock &Block) {
  SmallVector<std::pair<MachineBasicBlock::succ_iterator, double>, 2> Scaled;
  double Before = 0, After = 0;
  for (auto *Edge = Block.succ_begin(); Edge != Block.succ_end(); ++Edge)
    if (std::optional<double> Factor = factorAt(*Edge)) {
      double Estimate = estimateOf(Block, Edge);
      Before += Estimate;
      After += Scaled.emplace_back(Edge, Estimate * *Factor).second;
    }
  if (Scaled.empty())
    return;
  Factors[&Block] = After / Before;
  if (Scaled.size() == 1 || !Block.hasSuccessorProbabilities())
    return;
  double Total = std::min(Before, 1.0) * BranchProbability::getDenominator();
  for (auto [Edge, Weight] : Scaled)
    Block.setSuccProbability(
        Edge, BranchProbability::getRaw(
                  std::max(static_cast<uint32_t>(Weight / After * Total), 1U)));
  Block.normalizeSuccProbs();
}

void LoweredBranch::weigh() {
  for (MachineBasicBlock *Block : PostOrder)
    weighBlock(*Block);
}

} // namespace

void dlhybrid::weighMachineEdges(
    MachineFunction &MF,
    function_ref<ArrayRef<PredictedEdge>(const Instruction *)> EdgesOf) {
  BlockSet Heads;
  SmallPtrSet<const BasicBlock *, 32> Seen = {nullptr};
  for (MachineBasicBlock &Block : MF)
    if (Seen.insert(Block.getBasicBlock()).second)
      Heads.insert(&Block);
  for (MachineBasicBlock &Block : MF)
    if (Heads.contains(&Block))
      if (ArrayRef<PredictedEdge> Edges =
              EdgesOf(Block.getBasicBlock()->getTerminator());
          !Edges.empty())
        LoweredBranch(Block, Heads, Edges).weigh();
}
