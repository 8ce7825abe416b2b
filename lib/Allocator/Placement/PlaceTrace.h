#ifndef DLHYBRID_LIB_ALLOCATOR_PLACEMENT_PLACETRACE_H
#define DLHYBRID_LIB_ALLOCATOR_PLACEMENT_PLACETRACE_H

#include "Placement/Assignment.h"

namespace dlhybrid {

/// Prints what each step of an allocation has decided.
class PlaceTrace {
public:
  /// A null stream prints nothing, and costs nothing.
  PlaceTrace(const Assignment &State, llvm::raw_ostream *Out)
      : State(State), Out(Out), Known(Out ? State.places().size() : 0) {}

  /// Prints the total, and the places of each value that the step has moved.
  void note(llvm::StringRef Step);

private:
  const Assignment &State;
  llvm::raw_ostream *Out;
  std::vector<Place> Known;
};

} // namespace dlhybrid

#endif
