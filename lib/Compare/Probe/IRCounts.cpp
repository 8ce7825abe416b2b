#include "IRCounts.h"
#include "Flow.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/Analysis/BranchProbabilityInfo.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/Instructions.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

struct Frequencies {
  explicit Frequencies(Function &F)
      : Dominators(F), Loops(Dominators), Probabilities(F, Loops),
        OfBlocks(F, Probabilities, Loops) {}

  DominatorTree Dominators;
  LoopInfo Loops;
  BranchProbabilityInfo Probabilities;
  BlockFrequencyInfo OfBlocks;
};

/// The copies of one labelled instruction. Their counts add up to its own.
struct Copies {
  double Total = 0;
  /// It has an effect, so no path has lost it.
  bool IsExact = false;
  /// How often one run of each node runs the original.
  SmallMapVector<unsigned, unsigned, 1> Runs;
};

/// Each block's best estimate. The optimizer takes an instruction off the paths
/// that do not need it, so short of an exact count the least is the best.
class Estimates {
public:
  void offer(unsigned Node, double Count, bool IsExact) {
    std::pair Offer(!IsExact, Count);
    auto &Held = Best.try_emplace(Node, Offer).first->second;
    Held = std::min(Held, Offer);
  }

  void solve(Flow &Blocks) const {
    for (auto [Node, Estimate] : Best)
      if (!Blocks.hasVotes(Node))
        Blocks.vote(Node, Estimate.second);
    Blocks.solve();
  }

private:
  DenseMap<unsigned, std::pair<bool, double>> Best;
};

unsigned lanesOf(const Instruction &I) {
  if (!isa<LoadInst, StoreInst>(I))
    return 0;
  const auto *Vector = dyn_cast<FixedVectorType>(getLoadStoreType(&I));
  return Vector ? Vector->getNumElements() : 0;
}

bool isVectorLoopBody(const BasicBlock &Block, const LoopInfo &Loops) {
  const Loop *Around = Loops.getLoopFor(&Block);
  return Around && getBooleanLoopAttribute(Around, "llvm.loop.isvectorized") &&
         any_of(Block, lanesOf);
}

MapVector<const DILocation *, Copies>
findCopies(const Function &F, const FunctionFlow<BasicBlock> &Blocks,
           const LoopInfo &Loops, const CountTable &Table) {
  MapVector<const DILocation *, Copies> Found;
  for (const BasicBlock &Block : F) {
    bool IsVector = isVectorLoopBody(Block, Loops);
    for (const Instruction &I : Block) {
      const DILocation *Label = ownLabel(I);
      unsigned Runs = IsVector ? lanesOf(I) : 1;
      auto Total = Label && Runs ? Table.countOf(Label) : std::nullopt;
      if (!Total)
        continue;
      Copies &Each = Found[Label];
      Each.Total = *Total;
      Each.IsExact = I.mayHaveSideEffects();
      Each.Runs[Blocks.node(&Block)] += Runs;
    }
  }
  return Found;
}

/// What the settled blocks leave of the total goes to the others, in proportion
/// to their counts so far.
void shareOut(const Copies &Each, const Flow &SoFar, Estimates &Next) {
  double Left = Each.Total, Shares = 0;
  auto ShareOf = [&](unsigned Node) { return SoFar.count(Node) + 0.01; };
  for (auto [Node, Runs] : Each.Runs)
    if (SoFar.hasVotes(Node))
      Left -= Runs * SoFar.count(Node);
    else
      Shares += Runs * ShareOf(Node);
  for (auto [Node, Runs] : Each.Runs)
    if (!SoFar.hasVotes(Node))
      Next.offer(Node, std::max(Left, 0.0) * ShareOf(Node) / Shares,
                 Each.IsExact);
}

} // namespace

IRCounts dlhybrid::countsFromTable(Function &F, const CountTable &Table) {
  auto Calls = F.getSubprogram() ? Table.calls(F.getSubprogram()->getName())
                                 : std::nullopt;
  if (!Calls)
    return IRCounts();
  FunctionFlow<BasicBlock> Blocks(F);
  Blocks.addEdges(F);
  DominatorTree Dominators(F);
  auto AllCopies = findCopies(F, Blocks, LoopInfo(Dominators), Table);
  Blocks.vote(0, *Calls);
  Estimates Single, Shared;
  for (const Copies &Each : make_second_range(AllCopies))
    if (auto [Node, Runs] = Each.Runs.front(); Each.Runs.size() == 1)
      Single.offer(Node, Each.Total / Runs, Each.IsExact);
  Single.solve(Blocks);
  for (const Copies &Each : make_second_range(AllCopies))
    shareOut(Each, Blocks, Shared);
  Shared.solve(Blocks);

  IRCounts Counts;
  for (const BasicBlock &Block : F)
    Counts[&Block] = Blocks.count(Blocks.node(&Block));
  return Counts;
}

IRCounts dlhybrid::countsFromWeights(Function &F) {
  if (!F.getEntryCount())
    return IRCounts();
  Frequencies Known(F);
  IRCounts Counts;
  for (const BasicBlock &Block : F)
    Counts[&Block] = static_cast<double>(
        Known.OfBlocks.getBlockProfileCount(&Block).value_or(0));
  return Counts;
}
