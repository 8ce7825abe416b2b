#include "Optimum.h"
#include "Formulation.h"
#include "Pieces/PieceGraphBuilder.h"
#include "Placement/PlanWriter.h"

using namespace dlhybrid;

static constexpr Cost NoSolution = std::numeric_limits<Cost>::max();

static llvm::Expected<Optimum> solveWithFrame(const Problem &Task,
                                              const FrameRegion &Frame,
                                              unsigned Seconds) {
  PieceGraph Graph = buildPieceGraph(Task, Frame);
  Formulation Model(Graph);
  llvm::Expected<Solution> Solved = Model.program().solve(Seconds);
  if (!Solved)
    return Solved.takeError();
  Optimum Result{Solved->Bound - Graph.Prepaid, Solved->IsProved, {}};
  if (Solved->Values.empty())
    return Result.IsProved ? Optimum{NoSolution, true, {}} : Result;
  Assignment State(Graph);
  if (llvm::Error Fault = Model.readBack(*Solved, State))
    return std::move(Fault);
  if (Result.IsProved)
    Result.Bound = State.total() - Graph.Prepaid;
  Schedule Moves = scheduleMoves(State);
  if (Moves.Stuck == NoId && !Moves.LeavesFrame)
    Result.Best = writePlan(State, std::move(Moves));
  else
    Result.IsProved = false;
  return Result;
}

llvm::Expected<Optimum> dlhybrid::findOptimum(const Problem &Task,
                                              unsigned Seconds) {
  llvm::Expected<Optimum> Plain = solveWithFrame(Task, FrameRegion(), Seconds);
  if (Plain && Plain->Bound == NoSolution)
    return llvm::createStringError("no choice of places is legal");
  std::optional<FrameRegion> Region = findShrinkWrappedRegion(Task);
  if (!Plain || !Region)
    return Plain;
  llvm::Expected<Optimum> Wrapped = solveWithFrame(Task, *Region, Seconds);
  if (!Wrapped)
    return Wrapped;
  // A frame needs no proof of its own if its bound is above the other's
  // optimum.
  Optimum &Lower = Wrapped->Bound < Plain->Bound ? *Wrapped : *Plain;
  Optimum &Higher = &Lower == &*Plain ? *Wrapped : *Plain;
  if (Higher.Best && (!Lower.Best || Higher.Best->Total < Lower.Best->Total))
    Lower.Best = std::move(Higher.Best);
  return std::move(Lower);
}
