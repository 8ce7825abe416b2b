#ifndef DLHYBRID_LIB_ALLOCATOR_DRIVER_ATTEMPT_H
#define DLHYBRID_LIB_ALLOCATOR_DRIVER_ATTEMPT_H

#include "Placement/Placer.h"

#include "dlhybrid/Allocator/Allocator.h"

namespace dlhybrid {

/// One allocation, for one choice of where the frame is.
class Attempt {
public:
  /// Predicts and corrects.
  Attempt(const PieceGraph &Graph, const AllocatorOptions &Options);

  bool isLegal() const { return Impossible == NoId; }
  Cost total() const { return State.total() - Graph.Prepaid; }
  uint64_t work() const { return State.work(); }

  void search();
  Allocation finish() const;

private:
  PieceId predictAndCorrect();

  const AllocatorOptions &Options;
  const PieceGraph &Graph;
  Assignment State;
  Placer Work;
  AllocatorStatistics Statistics;
  PieceId Impossible = NoId;
};

} // namespace dlhybrid

#endif
