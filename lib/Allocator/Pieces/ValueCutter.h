#ifndef DLHYBRID_LIB_ALLOCATOR_PIECES_VALUECUTTER_H
#define DLHYBRID_LIB_ALLOCATOR_PIECES_VALUECUTTER_H

#include "Pieces/SpillBans.h"
#include "Pieces/Tracts.h"

namespace dlhybrid {

/// One value cut into fragments, block by block. Fragments that no move can
/// separate have the same leader, and become one piece.
struct Fragments {
  struct Fragment {
    Span Points;
    BlockId Block;
    uint32_t Parent;
    /// It is needed in a register, and cut off from its slot.
    bool IsConfined = false;
  };
  struct Cut {
    uint32_t From, To;
    Point At;
  };

  uint32_t leaderOf(uint32_t Index);
  void join(uint32_t A, uint32_t B);
  /// Makes each fragment's parent its leader.
  void flatten();

  /// In program order. A leader comes before its followers, and in the end is
  /// their parent.
  llvm::SmallVector<Fragment, 64> Parts;
  llvm::SmallVector<Cut, 64> Cuts;
  /// The fragment of each of the value's operands.
  llvm::SmallVector<uint32_t, 32> OfOperand;
  /// The leaders, each before those that it flows into, apart from loops.
  llvm::SmallVector<uint32_t, 64> FlowOrder;
};

/// Chooses where a value may move.
class ValueCutter {
public:
  ValueCutter(const Problem &Input, const FixedInterference &Fixed,
              Tracts Areas, Confinement Confined);

  const Fragments &cut(ValueId Id);

  BlockId blockOf(Position At) const { return BlockAt[At]; }
  /// About the most blocks that all values together are cut in.
  uint64_t blocksToCut() const { return BlocksToCut; }

private:
  struct LiveBlock {
    BlockId Id;
    bool LiveIn, LiveOut;
    uint32_t ExitFragment;
  };

  bool isPinned(const Value &TheValue) const;
  void chooseCoarseValues();
  void findLiveBlocks(const Value &TheValue, bool Coarse);
  Position lastMovePosition(const Block &TheBlock, bool Coarse) const;
  void cutBlock(LiveBlock &Live, const Value &TheValue, bool Coarse);
  bool passThrough(LiveBlock &Live, ValueId Id);
  void cutOperand(const Operand &TheOperand);
  void cutGap(Point End);
  void cutConfinedGap(Point End);
  void cutLastGap(Point End);
  uint32_t append(Point End);
  void joinEdges(bool Coarse);
  void joinAcrossBans(const Value &TheValue);
  void joinPinnedReads(const Value &TheValue);
  void orderByFlow();

  const Problem &Input;
  const FixedInterference &Fixed;
  Tracts Areas;
  SpillBans Bans;
  Confinement Confined;
  std::vector<BlockId> BlockAt;
  /// Values that are cut only in the blocks where they have operands.
  std::vector<bool> IsCoarse;
  uint64_t BlocksToCut = 0;

  // The value at hand.
  Fragments Result;
  llvm::SmallVector<LiveBlock, 32> LiveBlocks;
  std::vector<Span> SkippedSpans;
  /// Per block: NoId unless the value is live into it.
  std::vector<uint32_t> EntryFragment;
  /// Each leader's cuts, as linked lists, and the path of a search along them.
  llvm::SmallVector<uint32_t, 64> FirstCut, NextCut, Path;
  llvm::SmallVector<bool, 64> IsVisited;
  bool IsPinned = false;
  /// Null unless the value is ever without its slot.
  const Value *ConfinedValue = nullptr;
  OperandId NextOperand = 0;
  BlockId CurrentBlock = 0;
  /// The fragment that reaches Cursor, or NoId where the value is dead.
  uint32_t Open = NoId;
  Point Cursor = 0;
};

} // namespace dlhybrid

#endif
