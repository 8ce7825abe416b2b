#ifndef DLHYBRID_LIB_ALLOCATOR_MOVECHOOSER_H
#define DLHYBRID_LIB_ALLOCATOR_MOVECHOOSER_H

#include "MoveFeatures.h"

#include "dlhybrid/Allocator/Allocator.h"

namespace dlhybrid {

/// Lets the guide choose one of the moves on offer, or none. Without a guide
/// the first is taken.
class MoveChooser {
public:
  /// Describes the offer. It is called only if there is a guide.
  using Describer = llvm::function_ref<const Step &(MoveEncoder &)>;
  /// Makes the move with this index.
  using Maker = llvm::function_ref<void(unsigned)>;

  enum class Outcome : uint8_t { Passed, Failed, Gained };

  /// PriceOfWork is what one step of the search must gain to be worth it.
  MoveChooser(Placer &Work, const AllocatorOptions &Options, Price PriceOfWork);

  Outcome offerMove(Describer Describe, Maker Make);

  /// Offers to look for moves, which Look then offers in turn. Returns whether
  /// the guide wanted to.
  bool offerLook(Describer Describe, Maker Look);

private:
  Outcome offer(Describer Describe, Maker Make);

  const Assignment &State;
  const AllocatorOptions &Options;
  Price PriceOfWork;
  MoveEncoder Encoder;
  uint64_t MovesOffered = 0;
};

} // namespace dlhybrid

#endif
