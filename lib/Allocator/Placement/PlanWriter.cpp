#include "Placement/PlanWriter.h"
#include "Placement/CopySequencer.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

namespace {

/// The moves before one position run in this order. A store reads its register
/// before any copy overwrites it, and a reload waits for the last such read.
enum class Phase : uint8_t { Store, Copy, Reload, StoreOperand };

struct PhasedMove {
  Move Step;
  Phase When;
  const Link *Joint;
};

llvm::SmallVector<PhasedMove, 64> collectMoves(const Assignment &State) {
  const PieceGraph &Graph = State.Graph;
  llvm::SmallVector<PhasedMove, 64> Moves;
  for (const Link &Joint : Graph.Links) {
    Place From = State.placeOf(Joint.From), To = State.placeOf(Joint.To);
    assert(From.isPlaced() && To.isPlaced() && "the assignment is incomplete");
    if (From == To)
      continue;
    ValueId Id = Graph.Pieces[Joint.From].Value;
    auto Add = [&](Color Source, Color Target, Phase When) {
      Moves.push_back(
          {{positionOf(Joint.At), Id, Source, Target}, When, &Joint});
    };
    bool Changes = To.isRegister() && From.Where != To.Where;
    bool Copies = Changes && From.isRegister() && !Joint.CopiesThroughMemory;
    if (storesOn(Joint, From, To))
      Add(From.Where, InMemory,
          Joint.isInsideInstruction() ? Phase::StoreOperand : Phase::Store);
    if (Changes)
      Add(Copies ? From.Where : InMemory, To.Where,
          Copies ? Phase::Copy : Phase::Reload);
  }
  llvm::stable_sort(Moves, [](const PhasedMove &A, const PhasedMove &B) {
    return std::pair(A.Step.Before, A.When) < std::pair(B.Step.Before, B.When);
  });
  return Moves;
}

void sequenceMoves(const Assignment &State, Schedule &Result) {
  CopySequencer Copies(State, Result.Moves);
  auto Moves = collectMoves(State);
  Result.Moves.reserve(Moves.size());
  for (auto [Index, Each] : llvm::enumerate(Moves)) {
    if (Each.When != Phase::Copy) {
      Result.Moves.push_back(Each.Step);
      continue;
    }
    const Link &Joint = *Each.Joint;
    Copies.add(Each.Step, Joint,
               State.placeOf(Joint.From).IsStored ||
                   State.placeOf(Joint.To).IsStored);
    bool IsLast = Index + 1 == Moves.size() ||
                  Moves[Index + 1].When != Phase::Copy ||
                  Moves[Index + 1].Step.Before != Each.Step.Before;
    if (IsLast && !Copies.flush()) {
      Result.Stuck = Joint.To;
      return;
    }
  }
  Result.Total += Copies.surcharge();
  llvm::erase_if(Result.Moves, [&](const Move &Each) {
    return Each.To == InMemory &&
           State.Graph.Input.Values[Each.Value].Rematerialize != Remat::Never;
  });
}

void priceSlots(const Assignment &State, Schedule &Result) {
  const PieceGraph &Graph = State.Graph;
  const Problem &Input = Graph.Input;
  llvm::SmallDenseSet<ValueId> Slots;
  auto Use = [&](ValueId Id, Position At) {
    if (Input.Values[Id].Rematerialize != Remat::Never)
      return;
    if (Slots.size() < Assignment::MostSlotsPriced)
      Slots.insert(Id);
    Result.LeavesFrame |= !Graph.Frame.holds(Input, At);
  };
  for (const Move &Each : Result.Moves)
    if (Each.From == InMemory || Each.To == InMemory)
      Use(Each.Value, Each.Before);
  for (auto [Index, Id] : llvm::enumerate(Graph.PieceOfOperand))
    if (State.placeOf(Id).Where == InMemory &&
        Input.Operands[Index].Fold != Folding::Undefined)
      Use(Graph.Pieces[Id].Value, Input.Operands[Index].At);
  Result.Total += State.totalWithSlots(Slots.size());
}

std::vector<Stay> collectStays(const Assignment &State) {
  std::vector<Stay> Stays;
  Stays.reserve(State.Graph.Input.Segments.size() +
                State.Graph.Input.Operands.size());
  for (auto [Id, Part] : llvm::enumerate(State.Graph.Pieces)) {
    Color Where = State.placeOf(Id).Where;
    for (Span Points : State.Graph.spansOf(Part))
      if (!Stays.empty() && Stays.back().Value == Part.Value &&
          Stays.back().Where == Where &&
          Stays.back().Points.End == Points.Begin)
        Stays.back().Points.End = Points.End;
      else
        Stays.push_back({Part.Value, Points, Where});
  }
  return Stays;
}

} // namespace

Schedule dlhybrid::scheduleMoves(const Assignment &State) {
  Schedule Result;
  Result.Total = -State.Graph.Prepaid;
  sequenceMoves(State, Result);
  priceSlots(State, Result);
  return Result;
}

Plan dlhybrid::writePlan(const Assignment &State, Schedule Moves) {
  assert(Moves.Stuck == NoId && !Moves.LeavesFrame && "this is no plan");
  Plan Result;
  Result.OperandColors.reserve(State.Graph.PieceOfOperand.size());
  for (PieceId Id : State.Graph.PieceOfOperand)
    Result.OperandColors.push_back(State.placeOf(Id).Where);
  Result.Moves = std::move(Moves.Moves);
  Result.Stays = collectStays(State);
  Result.Total = Moves.Total;
  Result.Prologue = State.Graph.Frame.Prologue;
  return Result;
}
