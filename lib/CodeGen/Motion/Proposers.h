// The kinds of motion. Each adds to a proposal what it expects to pay.
#ifndef DLHYBRID_LIB_CODEGEN_MOTION_PROPOSERS_H
#define DLHYBRID_LIB_CODEGEN_MOTION_PROPOSERS_H

#include "Motion/Pressure.h"
#include "Motion/Proposal.h"

namespace dlhybrid {

/// Computes or loads a value where it is used, rather than keep it across a
/// tight spot.
void proposeSinking(const MotionContext &Context, Pressure &Tight,
                    Proposal &Result);

/// Moves a computation up to its inputs, if that ends more lives at a tight
/// spot than it starts.
void proposeRaising(const MotionContext &Context, Pressure &Tight,
                    Proposal &Result);

/// Orders the straight code around each tight spot for fewer spills.
void proposeOrders(const MotionContext &Context, Pressure &Tight,
                   Proposal &Result);

/// Where an outgoing argument is computed from the value that came in the same
/// register, lets that value's other readers go first. It needs no trial.
void proposeArgumentOrder(const MotionContext &Context, Proposal &Result);

} // namespace dlhybrid

#endif
