// A solution to a Problem: where each value is, and the code that moves it.
#ifndef DLHYBRID_ALLOCATOR_PLAN_H
#define DLHYBRID_ALLOCATOR_PLAN_H

#include "dlhybrid/Allocator/Problem.h"

namespace dlhybrid {

/// Costs are integers, so that a search can add and undo them exactly.
using Cost = int64_t;

/// The cost of running the function's own instructions once. A plan that costs
/// a tenth of this adds 10% to the function.
constexpr Cost CostOfFunction = Cost{1} << 32;

/// A copy, a store (To is InMemory) or a reload (From is InMemory), inserted
/// before a position. A rematerializable value is recomputed, never stored.
struct Move {
  Position Before;
  ValueId Value;
  Color From;
  Color To;
};

/// Where a value is over some points.
struct Stay {
  ValueId Value;
  Span Points;
  Color Where;
};

struct Plan {
  /// For each of Problem::Operands, its color, or InMemory if it is folded.
  std::vector<Color> OperandColors;
  /// In the order in which they run.
  std::vector<Move> Moves;
  /// Sorted by value.
  std::vector<Stay> Stays;
  /// Negative if the plan drops more code than it adds.
  Cost Total = 0;
  /// The block in which the plan expects the prologue. It dominates every use
  /// of a slot or a callee-saved register. If the frame is placed freely, any
  /// block but the entry stands for all that the cheapest cut gives the frame.
  BlockId Prologue = 0;
};

} // namespace dlhybrid

#endif
