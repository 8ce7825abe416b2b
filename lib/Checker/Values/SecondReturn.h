// The second return of setjmp follows no edge of LLVM's graph. It finds the
// registers as they were at the first, and the slots as they are at the
// longjmp. A value that was changed in between is indeterminate; any other must
// be found.
#ifndef DLHYBRID_LIB_CHECKER_VALUES_SECONDRETURN_H
#define DLHYBRID_LIB_CHECKER_VALUES_SECONDRETURN_H

#include "Facts/Program.h"

namespace dlhybrid::checker {

/// Adds a path from each MayJumpBack step to each FirstReturn step. Registers
/// have the locations below \p RegisterCells.
void addSecondReturns(Program &P, Cell RegisterCells);

} // namespace dlhybrid::checker

#endif
