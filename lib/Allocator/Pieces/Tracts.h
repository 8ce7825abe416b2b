#ifndef DLHYBRID_LIB_ALLOCATOR_PIECES_TRACTS_H
#define DLHYBRID_LIB_ALLOCATOR_PIECES_TRACTS_H

#include "Pieces/FixedInterference.h"

namespace dlhybrid {

/// A tract is a set of blocks at whose border a value can move about as cheaply
/// as anywhere inside. A value with no operand in it needs no cut in it. Each
/// tract joins two smaller ones, so the cuts thin out with the distance from
/// the value's operands.
class Tracts {
public:
  /// A function or a value with fewer blocks has nothing to pass through.
  static constexpr size_t LeastBlocks = 3;

  Tracts(const Problem &Input, const FrameRegion &Frame,
         const FixedInterference &Fixed, llvm::ArrayRef<BlockPrices> Prices);

  /// Notes that a value has an operand in a block. Values must take turns.
  void visit(ValueId Id, BlockId Home);

  /// Whether a value that passes through a block may move at its start, and at
  /// its end.
  bool cutsEntry(ValueId Id, BlockId Through) const {
    return isOpen(Id, 2 * Through);
  }
  bool cutsExit(ValueId Id, BlockId Through) const {
    return isOpen(Id, 2 * Through + 1);
  }

private:
  struct Tract {
    uint32_t Parent = NoId;
    ValueId Visitor = NoId;
  };
  class Builder;

  bool isOpen(ValueId Id, uint32_t Door) const {
    return Around[Door] == NoId || All[Around[Door]].Visitor == Id;
  }

  /// The single blocks come first.
  std::vector<Tract> All;
  /// Each block has two doors, its start and its end. For each, the smallest
  /// tract that has both of its sides, or NoId.
  std::vector<uint32_t> Around;
};

} // namespace dlhybrid

#endif
