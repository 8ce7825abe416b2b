#ifndef DLHYBRID_LIB_ALLOCATOR_PIECES_VALUECUTTER_H
#define DLHYBRID_LIB_ALLOCATOR_PIECES_VALUECUTTER_H

#include "Pieces/FixedInterference.h"
#include "Pieces/SpillBans.h"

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

  /// In program order. A leader comes before its followers.
  std::vector<Fragment> Parts;
  std::vector<Cut> Cuts;
  /// The fragment of each of the value's operands.
  std::vector<uint32_t> OfOperand;
  /// The leaders, each before those that it flows into, apart from loops.
  std::vector<uint32_t> FlowOrder;
};

/// Chooses where a value may move.
class ValueCutter {
public:
  ValueCutter(const Problem &Input, const FixedInterference &Fixed,
              Confinement Confined);

  Fragments &cut(ValueId Id);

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
  SpillBans Bans;
  Confinement Confined;
  std::vector<BlockId> BlockAt;
  /// Values that are cut only in the blocks where they have operands.
  std::vector<bool> IsCoarse;
  uint64_t BlocksToCut = 0;

  // The value at hand.
  Fragments Result;
  std::vector<LiveBlock> LiveBlocks;
  std::vector<Span> SkippedSpans;
  /// Per block: NoId unless the value is live into it.
  std::vector<uint32_t> EntryFragment;
  /// Each leader's cuts, as linked lists, and the path of a search along them.
  std::vector<uint32_t> FirstCut, NextCut, Path;
  std::vector<bool> IsVisited;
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
