// The cost of any plan, from its moves and operands alone.
#ifndef DLHYBRID_ALLOCATOR_EVALUATE_H
#define DLHYBRID_ALLOCATOR_EVALUATE_H

#include "dlhybrid/Allocator/Plan.h"

namespace dlhybrid {

/// What Result.Total should be. It shares the list of prices with the
/// allocator, and nothing else. Result must be a complete plan for Input.
Cost evaluate(const Problem &Input, const Plan &Result);

/// The price of a function's own code and its plan together. Reference is
/// another form of the same function, and alone it would cost 1.
double priceBeside(const Problem &Reference, const Problem &Input,
                   const Plan &Result);

} // namespace dlhybrid

#endif
