// A value may be in memory though a register is free at every point, because it
// is never the same one for long.
//
// Each register in turn takes the block's own values that fill it best. Those
// that a longer value holds for part of the block go first, since few chains of
// values fit their holes. What was spilled then gets the registers left over.
#include "Search/FullBlocks.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;
using llvm::ArrayRef;

namespace {

/// The search manages a block with fewer values of its own.
constexpr size_t FewValues = 16;

/// A value that is in a register from its first point to its last.
struct Local {
  ValueId Id;
  Span Points;
  ColorMask Free;
};

class Repacker {
public:
  Repacker(Placer &Work, const FullBlock &Block)
      : Work(Work), State(Work.State), Graph(State.Graph), Block(Block) {}

  void run();

private:
  void findLocals();
  void fill(Color Which);

  Placer &Work;
  Assignment &State;
  const PieceGraph &Graph;
  const FullBlock &Block;
  /// Those without a place, by where they begin.
  std::vector<Local> Locals;
};

void Repacker::findLocals() {
  const Problem &Input = Graph.Input;
  auto First = llvm::partition_point(Input.Values, [&](const Value &Each) {
    return Input.segmentsOf(Each).front().Begin < Block.Points.Begin;
  });
  for (ValueId Id = First - Input.Values.begin(); Id < Input.Values.size();
       ++Id) {
    ArrayRef<Span> Spans = Graph.spansOf(Graph.Summaries[Id]);
    if (Spans.front().Begin >= Block.Points.End)
      break;
    const ClassColors &Colors = Graph.classColorsOf(Id);
    if (Spans.back().End <= Block.Points.End &&
        Colors.Class->Bank == Block.Bank && Colors.ColorsAreLanes &&
        !llvm::is_contained(Block.Spilled, Id))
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

void Repacker::run() {
  findLocals();
  if (Locals.size() < FewValues)
    return;
  Cost Before = State.total();
  LaneMask Unsaved = State.unsavedLanes(Block.Bank);
  auto Checkpoint = State.checkpoint();
  llvm::SmallVector<PieceId, 64> Ripped;
  for (ValueId Id : Block.Spilled)
    Block.rip(State, Id, Ripped);
  for (const Local &Each : Locals)
    State.setValue(Each.Id, Place());
  ColorMask Usable = 0;
  for (Local &Each : Locals)
    Usable |= Each.Free = State.freeColorsOfValue(Each.Id) & ~Unsaved;
  LaneMask Held = State.busyLanes(Block.Bank, Block.Points);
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

} // namespace

void dlhybrid::repack(Placer &Work, const FullBlock &Block) {
  Repacker(Work, Block).run();
}
