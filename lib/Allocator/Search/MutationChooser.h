#ifndef DLHYBRID_LIB_ALLOCATOR_SEARCH_MUTATIONCHOOSER_H
#define DLHYBRID_LIB_ALLOCATOR_SEARCH_MUTATIONCHOOSER_H

#include "Search/MutationFeatures.h"

#include "dlhybrid/Allocator/Allocation.h"

namespace dlhybrid {

/// Lets the guide choose one of the mutations on offer, or none. Without a
/// guide the first is taken.
class MutationChooser {
public:
  /// Describes the offer. It is called only if there is a guide.
  using Describer = llvm::function_ref<const Step &(MutationEncoder &)>;
  /// Makes the mutation with this index.
  using Maker = llvm::function_ref<void(unsigned)>;

  enum class Outcome : uint8_t { Passed, Failed, Gained };

  /// PriceOfWork is what one step of the search must gain to be worth it.
  MutationChooser(Placer &Work, const AllocatorOptions &Options,
                  Price PriceOfWork);

  Outcome offerMutation(Describer Describe, Maker Make);

  /// Offers to look for mutations, which Look then offers in turn. Returns
  /// whether the guide wanted to.
  bool offerLook(Describer Describe, Maker Look);

private:
  Outcome offer(Describer Describe, Maker Make);

  const Assignment &State;
  const AllocatorOptions &Options;
  Price PriceOfWork;
  MutationEncoder Encoder;
  uint64_t MutationsOffered = 0;
};

} // namespace dlhybrid

#endif
