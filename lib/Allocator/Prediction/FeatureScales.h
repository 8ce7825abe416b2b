// How counts and prices become numbers that a network can learn from.
#ifndef DLHYBRID_LIB_ALLOCATOR_PREDICTION_FEATURESCALES_H
#define DLHYBRID_LIB_ALLOCATOR_PREDICTION_FEATURESCALES_H

#include "Pieces/CostModel.h"

#include <algorithm>

namespace dlhybrid {

/// Close to log2(1 + Number) / 4, and the same on every host.
inline float compress(float Number) {
  auto Bits = llvm::bit_cast<int32_t>(1 + std::max(Number, 0.0F));
  return static_cast<float>(Bits - llvm::bit_cast<int32_t>(1.0F)) * 0x1p-25F;
}

/// From 0 to 2.5, and about 0.56 if the two are equal.
inline float relativeTo(Price Stake, Price Amount) {
  return compress(std::min(4 * Amount / Stake, 1023.0F));
}

} // namespace dlhybrid

#endif
