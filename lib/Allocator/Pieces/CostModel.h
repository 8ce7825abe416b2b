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

private:
  // Rounding also keeps a compiler from fusing the product with a sum.
  static Price weigh(Price One, float Weight) {
    return static_cast<Price>(static_cast<Cost>(One * Weight));
  }
};

/// The one cost function: time, weighted by frequency, plus size.
class CostModel {
public:
  explicit CostModel(const Problem &Input);

  Price priceOf(const Expense &Code, float Frequency) const;
  BlockPrices pricesAt(float Frequency) const;

private:
  const Problem &Input;
  float PerInstruction;
  float PerByte;
};

} // namespace dlhybrid

#endif
