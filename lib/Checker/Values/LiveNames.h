#ifndef DLHYBRID_LIB_CHECKER_VALUES_LIVENAMES_H
#define DLHYBRID_LIB_CHECKER_VALUES_LIVENAMES_H

#include "Facts/Program.h"

namespace dlhybrid::checker {

/// The names live into each node, in ascending order. Only these are carried
/// along edges, which keeps the state small. A name left out could only make a
/// check fail.
std::vector<std::vector<Cell>> findLiveNames(const Program &P);

} // namespace dlhybrid::checker

#endif
