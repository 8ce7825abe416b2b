#ifndef DLHYBRID_LIB_ALLOCATOR_PIECES_COSTMODEL_H
#define DLHYBRID_LIB_ALLOCATOR_PIECES_COSTMODEL_H

#include "dlhybrid/Allocator/Plan.h"

namespace dlhybrid {

/// A Cost in a form that vector code can use. It always holds a whole number.
using Price = float;

/// The price of what cannot be done. It is finite, so that it can be scaled.
constexpr Price Forbidden = 1e30F;

/// What the added code costs in one block.
struct BlockPrices {
  Price Copy, Store, Reload;
  Price FoldedRead, FoldedWrite, FoldedUpdate;
  Price Recompute, RecomputeLoad, FoldedLoad;
  /// The time of one instruction.
  Price Wait;

  Price toStore(const RegisterClass &Class) const {
    return weigh(Store, Class.AccessWeight);
  }
  Price toReload(const RegisterClass &Class) const {
    return weigh(Reload, Class.AccessWeight);
  }
  Price toRebuild(const Value &TheValue) const {
    return (TheValue.Rematerialize == Remat::Load ? RecomputeLoad : Recompute) +
           weigh(Recompute, TheValue.RematInstructions - 1);
  }
  Price toFold(const Operand &Use) const {
    return delayed(!Use.Writes ? FoldedRead
                   : Use.Reads ? FoldedUpdate
                               : FoldedWrite,
                   Use.Delay);
  }
  /// An access to the slot, with the wait that it causes.
  Price delayed(Price Access, unsigned Delay) const {
    return Access + weigh(Wait, Delay);
  }

private:
  // Rounding also keeps a compiler from fusing the product with a sum.
  static Price weigh(Price One, float Weight) {
    return static_cast<Price>(static_cast<Cost>(One * Weight));
  }
};

/// The Delay of the read that a reload before this position serves.
unsigned delayOfReload(const Problem &Input, const Value &TheValue,
                       Position Before, const Block &Home);

/// The one cost function: time, weighted by frequency, plus size.
class CostModel {
public:
  explicit CostModel(const Problem &Input);

  Price priceOf(const Expense &Code, float Frequency) const;
  BlockPrices pricesAt(float Frequency) const;
  /// The instructions that one call runs, and at least one.
  double executed() const { return Executed; }

private:
  const Problem &Input;
  double Executed = 0;
  float PerInstruction;
  float PerByte;
};

} // namespace dlhybrid

#endif
