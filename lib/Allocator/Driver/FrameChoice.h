#ifndef DLHYBRID_LIB_ALLOCATOR_DRIVER_FRAMECHOICE_H
#define DLHYBRID_LIB_ALLOCATOR_DRIVER_FRAMECHOICE_H

#include "Placement/Assignment.h"

#include "dlhybrid/Allocator/Allocation.h"

namespace dlhybrid {

/// A function can be allocated with the frame in a region, or everywhere.
/// Trying both doubles the time, so this says which are worth trying.
class FrameChoice {
public:
  FrameChoice(const Problem &Input, const AllocatorOptions &Options);

  /// Given the allocation that keeps to the region.
  bool wholeFrameMayWin(const Assignment &Wrapped) const;

  /// Empty if no region is worth trying.
  std::optional<FrameRegion> Region;

private:
  Cost gainOfRegion(const Assignment &Wrapped) const;

  CostModel Costs;
  bool IsThorough;
};

} // namespace dlhybrid

#endif
