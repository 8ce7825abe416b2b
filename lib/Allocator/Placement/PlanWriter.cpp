#include "Placement/PlanWriter.h"
#include "Placement/CopySequencer.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

namespace {

/// The moves before one position run in this order. A store reads its register
/// before any copy overwrites it, and a reload waits for the last such read.
enum class Phase : uint8_t { Store, Copy, Reload, StoreOperand };

struct PhasedMove {
  Move Step;
  Phase When;
  PieceId Target;
};

std::vector<PhasedMove> collectMoves(const Assignment &State) {
  const PieceGraph &Graph = State.Graph;
  std::vector<PhasedMove> Moves;
  for (const Link &Joint : Graph.Links) {
    Place From = State.placeOf(Joint.From), To = State.placeOf(Joint.To);
    if (From == To)
      continue;
    ValueId Id = Graph.Pieces[Joint.From].Value;
    auto Add = [&](Color Source, Color Target, Phase When) {
      Moves.push_back(
          {{positionOf(Joint.At), Id, Source, Target}, When, Joint.To});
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

/// Returns what writePlan() does.
PieceId sequenceMoves(const Assignment &State, std::vector<Move> &Out) {
  CopySequencer Copies(State, Out);
  std::vector<PhasedMove> Moves = collectMoves(State);
  for (auto [Index, Each] : llvm::enumerate(Moves)) {
    if (Each.When != Phase::Copy) {
      Out.push_back(Each.Step);
      continue;
    }
    Copies.add(Each.Step);
    if (Index + 1 < Moves.size() && Moves[Index + 1].When == Phase::Copy &&
        Moves[Index + 1].Step.Before == Each.Step.Before)
      continue;
    if (!Copies.flush())
      return Each.Target;
  }
  llvm::erase_if(Out, [&](const Move &Each) {
    return Each.To == InMemory &&
           State.Graph.Input.Values[Each.Value].Rematerialize != Remat::Never;
  });
  return NoId;
}

std::vector<Stay> collectStays(const Assignment &State) {
  std::vector<Stay> Stays;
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

PieceId dlhybrid::writePlan(const Assignment &State, Plan &Result) {
  Result.OperandColors.reserve(State.Graph.PieceOfOperand.size());
  for (PieceId Id : State.Graph.PieceOfOperand)
    Result.OperandColors.push_back(State.placeOf(Id).Where);
  Result.Stays = collectStays(State);
  Result.Prologue = State.Graph.Frame.Prologue;
  Result.Total = State.total() - State.Graph.Prepaid;
  return sequenceMoves(State, Result.Moves);
}
