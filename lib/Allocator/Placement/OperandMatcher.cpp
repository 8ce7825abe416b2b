#include "Placement/OperandMatcher.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

/// Only impossible inline assembly comes near it.
static constexpr unsigned MaxMatchingSteps = 20000;

PieceId OperandMatcher::makeRoom(llvm::ArrayRef<PieceId> Pieces,
                                 LaneMask Banned,
                                 llvm::SmallVectorImpl<PieceId> &Moved) {
  Touched = &Moved;
  PieceId Unmatched = NoId;
  for (PieceId Id : Pieces) {
    if (State.canBeInMemory(State.Graph.Pieces[Id]))
      continue;
    // Trying each lane once finds any matching of single lanes at one point.
    // Tuples, and operands at different points, need backtracking.
    bool IsMatched = false;
    for (bool Thorough : {false, true}) {
      Backtracks = Thorough;
      StepsLeft = MaxMatchingSteps;
      LaneMask Taken = Banned;
      IsMatched = IsMatched || match(Id, Taken);
    }
    if (!IsMatched) {
      Unmatched = Id;
      break;
    }
  }
  State.rip(Pieces);
  return Unmatched;
}

Price OperandMatcher::lossAt(PieceId Id, Color Which) const {
  const PieceGraph &Graph = State.Graph;
  const Piece &Part = Graph.Pieces[Id];
  llvm::SmallVector<PieceId, 4> InTheWay;
  Query.collect(Part.Value, Graph.spansOf(Part), Which, InTheWay);
  Price Loss = State.costOfPiece(Id, {Which, false});
  if (State.unsavedColors(Part.Value) & bitAt(Which))
    Loss += std::max<Cost>(State.costOfSaving(Part.Bank, 1), 0);
  for (PieceId Other : InTheWay)
    Loss += State.canBeInMemory(Graph.Pieces[Other]) ? Query.spillLoss(Other)
                                                     : Forbidden;
  return Loss;
}

bool OperandMatcher::match(PieceId Id, LaneMask &Taken) {
  const Piece &Part = State.Graph.Pieces[Id];
  const ClassColors &Colors = State.Graph.classColorsOf(Part.Value);
  if (ColorMask Free = State.freeColors(Part) & ~Colors.colorsTouching(Taken)) {
    ColorMask Paid = Free & ~State.unsavedColors(Part.Value);
    moveTo(Id, {*BitsOf(Paid ? Paid : Free), false});
    return true;
  }
  llvm::SmallVector<std::pair<Price, Color>, 32> Choices;
  for (Color Which : BitsOf(Part.Allowed & ~Colors.colorsTouching(Taken)))
    Choices.emplace_back(lossAt(Id, Which), Which);
  llvm::sort(Choices);
  for (auto [Loss, Which] : Choices) {
    if (Colors.lanesOf(Which) & Taken)
      continue;
    if (!StepsLeft)
      break;
    --StepsLeft;
    auto Checkpoint = State.checkpoint();
    size_t TouchedCount = Touched->size();
    if (!Backtracks)
      Taken |= Colors.lanesOf(Which);
    Path.push_back(Id);
    bool IsMatched = matchAt(Id, Which, Taken);
    Path.pop_back();
    if (IsMatched)
      return true;
    State.rollBack(Checkpoint);
    Touched->truncate(TouchedCount);
  }
  return false;
}

bool OperandMatcher::matchAt(PieceId Id, Color Which, LaneMask &Taken) {
  const PieceGraph &Graph = State.Graph;
  const Piece &Part = Graph.Pieces[Id];
  llvm::SmallVector<PieceId, 4> InTheWay, Unmatched;
  Query.collect(Part.Value, Graph.spansOf(Part), Which, InTheWay);
  if (llvm::any_of(InTheWay,
                   [&](PieceId Other) { return is_contained(Path, Other); }))
    return false;
  for (PieceId Other : InTheWay) {
    if (!State.placeOf(Other).isRegister())
      continue;
    Touched->push_back(Other);
    if (State.canBeInMemory(Graph.Pieces[Other])) {
      moveTo(Other, Place::memory());
    } else {
      State.set(Other, Place());
      Unmatched.push_back(Other);
    }
  }
  moveTo(Id, {Which, false});
  return llvm::all_of(Unmatched,
                      [&](PieceId Other) { return match(Other, Taken); });
}

// What follows a read inside its instruction cannot stay in another register.
void OperandMatcher::moveTo(PieceId Id, Place To) {
  State.set(Id, To);
  for (LinkId Index : State.Graph.linksOf(State.Graph.Pieces[Id])) {
    const Link &Joint = State.Graph.Links[Index];
    if (!Joint.isInsideInstruction() || Joint.From != Id)
      continue;
    Place Next = State.placeOf(Joint.To);
    if (Next.isRegister() && Next.Where != To.Where)
      State.set(Joint.To, Place::memory());
  }
}
