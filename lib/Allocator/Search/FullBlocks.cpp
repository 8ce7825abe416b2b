#include "Search/FullBlocks.h"
#include "Search/SearchLimits.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;
using llvm::ArrayRef;

namespace {

/// The search manages a shorter block.
constexpr size_t FewInstructions = 16;
/// One with this many values in memory lacks registers, and not just order.
constexpr size_t ManySpilled = 64;
/// What a block must promise, as a multiple of what one mutation must.
constexpr Cost MutationsWorth = 8;
constexpr uint64_t WorkPerPiece = 32;

/// A reload, a store or a folded access in a long block.
struct Access {
  BlockId Home;
  uint32_t Bank;
  ValueId Id;
  Cost Amount;
};

std::vector<Access> findAccesses(const Assignment &State, Cost LeastCost) {
  const PieceGraph &Graph = State.Graph;
  const Problem &Input = Graph.Input;
  std::vector<Access> Found;
  for (auto [Index, Each] : llvm::enumerate(Input.Values)) {
    ValueId Id = Index;
    if (State.costOf(Id) < LeastCost)
      continue;
    auto Add = [&, Bank = Input.Classes[Each.Class].Bank](Position At,
                                                          Cost Amount) {
      auto Home = llvm::partition_point(
          Input.Blocks, [&](const Block &Other) { return Other.Exit < At; });
      if (Amount && Home->Instructions >= FewInstructions)
        Found.push_back({static_cast<BlockId>(Home - Input.Blocks.begin()),
                         Bank, Id, Amount});
    };
    for (const Link &Joint : Graph.linksOf(Graph.Summaries[Id]))
      if (Place From = State.placeOf(Joint.From), To = State.placeOf(Joint.To);
          From.isRegister() != To.isRegister())
        Add(positionOf(Joint.At), costOfLink(Joint, From, To));
    for (OperandId Use : llvm::seq(Each.FirstOperand, Each.EndOperand))
      if (PieceId Part = Graph.PieceOfOperand[Use];
          !State.placeOf(Part).isRegister())
        Add(Input.Operands[Use].At, Graph.Pieces[Part].MemoryCost);
  }
  llvm::stable_sort(Found, [](const Access &A, const Access &B) {
    return std::tie(A.Home, A.Bank) < std::tie(B.Home, B.Bank);
  });
  return Found;
}

} // namespace

void FullBlock::rip(Assignment &State, ValueId Id,
                    llvm::SmallVectorImpl<PieceId> &Ripped) const {
  const PieceGraph &Graph = State.Graph;
  for (PieceId Each : Graph.piecesOf(Id))
    if (llvm::any_of(Graph.spansOf(Graph.Pieces[Each]), [&](Span Own) {
          return Own.Begin < Points.End && Points.Begin < Own.End;
        })) {
      State.set(Each, Place());
      Ripped.push_back(Each);
    }
  State.addWork(Graph.pieceCount(Id) / 4);
}

void dlhybrid::mendFullBlocks(Placer &Work, Cost LeastGain) {
  const PieceGraph &Graph = Work.State.Graph;
  uint64_t Budget =
      Work.State.work() + WorkPerPiece * (Graph.Pieces.size() + PiecesForFree);
  auto HasBudget = [&] { return Work.State.work() < Budget; };
  std::vector<Access> All = findAccesses(Work.State, LeastGain);
  for (ArrayRef<Access> Rest = All; !Rest.empty() && HasBudget();) {
    const Access &First = Rest.front();
    ArrayRef<Access> Here = Rest.take_while([&](const Access &Each) {
      return Each.Home == First.Home && Each.Bank == First.Bank;
    });
    Rest = Rest.drop_front(Here.size());
    Cost Total = 0;
    FullBlock Block{Graph.Input.Blocks[First.Home].span(), First.Bank, {}};
    for (const Access &Each : Here) {
      Total += Each.Amount;
      if (Block.Spilled.empty() || Block.Spilled.back() != Each.Id)
        Block.Spilled.push_back(Each.Id);
    }
    if (Total < MutationsWorth * LeastGain ||
        Block.Spilled.size() > ManySpilled)
      continue;
    llvm::stable_sort(Block.Spilled, [&](ValueId A, ValueId B) {
      return Graph.Summaries[A].SpillPrice > Graph.Summaries[B].SpillPrice;
    });
    repack(Work, Block);
    while (HasBudget() && changeSharers(Work, Block))
      continue;
  }
}
