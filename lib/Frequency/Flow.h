// What each block of a function does, and what lies before and after it.
#ifndef DLHYBRID_LIB_FREQUENCY_FLOW_H
#define DLHYBRID_LIB_FREQUENCY_FLOW_H

#include "Callees.h"

#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/PostDominators.h"

namespace dlhybrid {

struct Work {
  uint32_t Size = 0, Loads = 0, Stores = 0, Calls = 0, Reports = 0, Loops = 0;
  uint32_t Branches = 0, Floats = 0, Products = 0, Bytes = 0, Vectors = 0;
  bool StoresConstant = false, StoresGlobal = false, StoresZero = false;
  bool Increments = false, MayFail = false;
  CallTraits Traits;

  void add(const Work &Other);
};

/// What the program itself says of a block.
enum class Fate : uint8_t { Usual, Cold, NeverReturns };

struct BlockFacts {
  /// The block alone, and all the blocks that it dominates.
  Work Own, Region;
  /// The least of each on any way to a return that takes no back edge.
  uint32_t CallsToReturn = 0, ReportsToReturn = 0, SizeToReturn = 0;
  /// In the blocks that dominate it.
  uint32_t CallsBefore = 0;
  uint32_t Predecessors = 0;
  /// How many branches must go its way.
  uint32_t Guards = 0;
  /// In the order of the source.
  uint32_t Position = 0;
  Fate End = Fate::Usual;
};

struct LoopFacts {
  Work Body;
  uint32_t Exits = 0, Phis = 0;
  bool IsVectorized = false, IsRemainder = false, ChasesPointers = false;
};

/// Built in time linear in the function.
class Flow {
public:
  Flow(llvm::Function &F, const Callees &Known);

  /// Only for blocks that can be reached.
  const BlockFacts &of(const llvm::BasicBlock *Block) const {
    return Blocks[IndexOf.at(Block)];
  }
  const LoopFacts &of(const llvm::Loop *Nest) const { return OfLoop.at(Nest); }

  llvm::DominatorTree Dominators;
  llvm::PostDominatorTree PostDominators;
  llvm::LoopInfo Loops;
  /// Reverse post order.
  std::vector<llvm::BasicBlock *> Order;

private:
  void readBlock(const llvm::BasicBlock &Block, const Callees &Known,
                 BlockFacts &Facts);
  void lookAhead(unsigned Index);
  void sumLoops();

  llvm::DenseMap<const llvm::BasicBlock *, unsigned> IndexOf;
  std::vector<BlockFacts> Blocks;
  llvm::DenseMap<const llvm::Loop *, LoopFacts> OfLoop;
};

} // namespace dlhybrid

#endif
