// Each register in turn takes the block's own values that fill it best. Those
// that a longer value holds for part of the block go first, since few chains of
// values fit their holes. What was spilled then gets the registers left over.
#include "Search/Repacking.h"
#include "Search/SearchLimits.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;
using llvm::ArrayRef;

namespace {

/// The search manages a block with fewer values of its own.
constexpr size_t FewValues = 16;
/// One with this many in memory lacks registers, and not just order.
constexpr size_t ManySpilled = 64;
/// What a block must promise, as a multiple of what one mutation must.
constexpr Cost MutationsWorth = 8;
constexpr uint64_t WorkPerPiece = 32;

/// A value that is in a register from its first point to its last.
struct Local {
  ValueId Id;
  Span Points;
  ColorMask Free;
};

class Repacker {
public:
  Repacker(Placer &Work, Span Whole, unsigned Bank)
      : Work(Work), State(Work.State), Graph(State.Graph), Whole(Whole),
        Bank(Bank) {}

  void run(ArrayRef<ValueId> Spilled);

private:
  void findLocals(ArrayRef<ValueId> Spilled);
  void fill(Color Which);

  Placer &Work;
  Assignment &State;
  const PieceGraph &Graph;
  Span Whole;
  unsigned Bank;
  /// Those without a place, by where they begin.
  std::vector<Local> Locals;
};

void Repacker::findLocals(ArrayRef<ValueId> Spilled) {
  const Problem &Input = Graph.Input;
  auto First = llvm::partition_point(Input.Values, [&](const Value &Each) {
    return Input.segmentsOf(Each).front().Begin < Whole.Begin;
  });
  for (ValueId Id = First - Input.Values.begin(); Id < Input.Values.size();
       ++Id) {
    ArrayRef<Span> Spans = Graph.spansOf(Graph.Summaries[Id]);
    if (Spans.front().Begin >= Whole.End)
      break;
    const ClassColors &Colors = Graph.classColorsOf(Id);
    if (Spans.back().End <= Whole.End && Colors.Class->Bank == Bank &&
        Colors.ColorsAreLanes && !llvm::is_contained(Spilled, Id))
      Locals.push_back({Id, {Spans.front().Begin, Spans.back().End}, 0});
  }
}

void Repacker::fill(Color Which) {
  // The most points that the locals from each one on can cover.
  std::vector<uint32_t> Covered(Locals.size() + 1);
  auto NextAfter = [&](size_t Index) -> size_t {
    return llvm::partition_point(Locals,
                                 [&](const Local &Each) {
                                   return Each.Points.Begin <
                                          Locals[Index].Points.End;
                                 }) -
           Locals.begin();
  };
  for (size_t Index : llvm::reverse(llvm::seq(Locals.size()))) {
    auto [Id, Points, Free] = Locals[Index];
    Covered[Index] = Covered[Index + 1];
    if (Free & bitAt(Which))
      Covered[Index] = std::max(Covered[Index], Points.End - Points.Begin +
                                                    Covered[NextAfter(Index)]);
  }
  for (size_t Index = 0; Index < Locals.size();) {
    if (Covered[Index] == Covered[Index + 1]) {
      ++Index;
      continue;
    }
    State.setValue(std::exchange(Locals[Index].Id, NoId), {Which, false});
    Index = NextAfter(Index);
  }
  llvm::erase_if(Locals, [](const Local &Each) { return Each.Id == NoId; });
}

void Repacker::run(ArrayRef<ValueId> Spilled) {
  findLocals(Spilled);
  if (Locals.size() < FewValues)
    return;
  Cost Before = State.total();
  LaneMask Unsaved = State.unsavedLanes(Bank);
  auto Checkpoint = State.checkpoint();
  llvm::SmallVector<PieceId, 64> Ripped;
  for (ValueId Id : Spilled) {
    for (PieceId Each : Graph.piecesOf(Id))
      if (llvm::any_of(Graph.spansOf(Graph.Pieces[Each]), [&](Span Points) {
            return Points.Begin < Whole.End && Whole.Begin < Points.End;
          }))
        Ripped.push_back(Each);
    State.addWork(Graph.pieceCount(Id) / 4);
  }
  for (PieceId Each : Ripped)
    State.set(Each, Place());
  for (const Local &Each : Locals)
    State.setValue(Each.Id, Place());
  ColorMask Usable = 0;
  for (Local &Each : Locals)
    Usable |= Each.Free = State.freeColorsOfValue(Each.Id) & ~Unsaved;
  LaneMask Held = State.busyLanes(Bank, Whole);
  for (ColorMask Colors : {Usable & Held, Usable & ~Held})
    for (Color Each : BitsOf(Colors))
      fill(Each);
  llvm::SmallVector<PieceId, 64> Seeds;
  for (const Local &Each : Locals)
    llvm::append_range(Seeds, Graph.piecesOf(Each.Id));
  llvm::append_range(Seeds, Ripped);
  if (Locals.size() > FewValues || !Work.replace(Seeds, Before - 1))
    State.rollBack(Checkpoint);
  State.commit();
}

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
      if (Amount && Home->Instructions >= FewValues)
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

void dlhybrid::repackBlocks(Placer &Work, Cost LeastGain) {
  const PieceGraph &Graph = Work.State.Graph;
  uint64_t Budget =
      Work.State.work() + WorkPerPiece * (Graph.Pieces.size() + PiecesForFree);
  std::vector<Access> All = findAccesses(Work.State, LeastGain);
  for (ArrayRef<Access> Rest = All;
       !Rest.empty() && Work.State.work() < Budget;) {
    const Access &First = Rest.front();
    ArrayRef<Access> Here = Rest.take_while([&](const Access &Each) {
      return Each.Home == First.Home && Each.Bank == First.Bank;
    });
    Rest = Rest.drop_front(Here.size());
    Cost Total = 0;
    llvm::SmallVector<ValueId, 16> Spilled;
    for (const Access &Each : Here) {
      Total += Each.Amount;
      if (Spilled.empty() || Spilled.back() != Each.Id)
        Spilled.push_back(Each.Id);
    }
    if (Total < MutationsWorth * LeastGain || Spilled.size() > ManySpilled)
      continue;
    llvm::stable_sort(Spilled, [&](ValueId A, ValueId B) {
      return Graph.Summaries[A].SpillPrice > Graph.Summaries[B].SpillPrice;
    });
    Repacker(Work, Graph.Input.Blocks[First.Home].span(), First.Bank)
        .run(Spilled);
  }
}
