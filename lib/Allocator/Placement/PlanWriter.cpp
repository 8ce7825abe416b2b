#include "Placement/PlanWriter.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

namespace {

/// The moves before one position run in this order. A store reads its register
/// before any copy overwrites it, and a reload waits for the last such read.
enum class Phase : uint8_t { Store, Copy, Reload, StoreOperand };

struct PhasedMove {
  Move Step;
  Phase When;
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
      Moves.push_back({{positionOf(Joint.At), Id, Source, Target}, When});
    };
    bool Changes = To.isRegister() && From.Where != To.Where;
    bool Copies =
        Changes && From.isRegister() && Graph.classColorsOf(Id).Class->CanCopy;
    if (!From.IsStored && (To.IsStored || (Changes && !Copies)))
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

/// Orders copies that happen at once. A cycle is broken through memory.
void sequenceCopies(const PieceGraph &Graph,
                    llvm::SmallVectorImpl<Move> &Copies,
                    std::vector<Move> &Out) {
  auto Overwrites = [&](const Move &Writer, const Move &Reader) {
    const ClassColors &Written = Graph.classColorsOf(Writer.Value);
    const ClassColors &Read = Graph.classColorsOf(Reader.Value);
    return &Writer != &Reader && Written.Class->Bank == Read.Class->Bank &&
           (Written.lanesOf(Writer.To) & Read.lanesOf(Reader.From));
  };
  llvm::SmallVector<Move, 2> Reloads;
  while (!Copies.empty()) {
    auto *Ready = llvm::find_if(Copies, [&](const Move &Writer) {
      return llvm::none_of(Copies, [&](const Move &Reader) {
        return Overwrites(Writer, Reader);
      });
    });
    if (Ready != Copies.end()) {
      Out.push_back(*Ready);
    } else {
      Ready = Copies.begin();
      Out.push_back({Ready->Before, Ready->Value, Ready->From, InMemory});
      Reloads.push_back({Ready->Before, Ready->Value, InMemory, Ready->To});
    }
    Copies.erase(Ready);
  }
  Out.insert(Out.end(), Reloads.begin(), Reloads.end());
}

std::vector<Move> sequenceMoves(const Assignment &State) {
  std::vector<Move> Out;
  llvm::SmallVector<Move, 8> Copies;
  for (const PhasedMove &Each : collectMoves(State)) {
    if (!Copies.empty() &&
        (Each.When != Phase::Copy || Each.Step.Before != Copies[0].Before))
      sequenceCopies(State.Graph, Copies, Out);
    if (Each.When == Phase::Copy)
      Copies.push_back(Each.Step);
    else
      Out.push_back(Each.Step);
  }
  sequenceCopies(State.Graph, Copies, Out);
  llvm::erase_if(Out, [&](const Move &Each) {
    return Each.To == InMemory &&
           State.Graph.Input.Values[Each.Value].Rematerialize != Remat::Never;
  });
  return Out;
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

Plan dlhybrid::writePlan(const Assignment &State) {
  Plan Result;
  Result.OperandColors.reserve(State.Graph.PieceOfOperand.size());
  for (PieceId Id : State.Graph.PieceOfOperand)
    Result.OperandColors.push_back(State.placeOf(Id).Where);
  Result.Moves = sequenceMoves(State);
  Result.Stays = collectStays(State);
  Result.Total = State.total() - State.Graph.Prepaid;
  return Result;
}
