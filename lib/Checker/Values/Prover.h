// The data flow analysis: which locations hold each name on every path.
#ifndef DLHYBRID_LIB_CHECKER_VALUES_PROVER_H
#define DLHYBRID_LIB_CHECKER_VALUES_PROVER_H

#include "Facts/Program.h"
#include <optional>

namespace dlhybrid::checker {

struct BadRead {
  Read Failed;
  /// The locations that do hold the missing piece.
  std::vector<Cell> Holders;
};

/// Returns a read that may find the wrong value, if there is one.
std::optional<BadRead> findBadRead(const Program &P);

} // namespace dlhybrid::checker

#endif
