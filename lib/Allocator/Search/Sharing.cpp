// With sixteen values in fifteen registers, two must share one, and each change
// of turns costs a store and a reload. Values whose uses come as AABB take half
// as many as ABAB, but mending either one alone cannot find that pair.
#include "Search/FullBlocks.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

namespace {

/// With more, the turns are too many to judge by two at a time.
constexpr size_t MostSpilled = 8;
constexpr size_t MostTries = 3;
constexpr int FewestTurns = 2;

struct Exchange {
  int64_t FewerTurns;
  Color Shared;
  /// The first of each pair leaves the shared register, and the second comes.
  llvm::SmallVector<std::pair<ValueId, ValueId>, 2> Steps;
};

class Sharers {
public:
  Sharers(Placer &Work, FullBlock &Block)
      : Work(Work), State(Work.State), Graph(State.Graph), Block(Block) {}

  llvm::SmallVector<Exchange> findExchanges() const;
  bool tryOut(const Exchange &Change);

private:
  llvm::iota_range<OperandId> operandsOf(ValueId Id) const;
  /// The registers that a value has at its operands.
  ColorMask colorsOf(ValueId Id) const;
  llvm::SmallVector<ValueId, 4> partnersOf(ValueId Id, Color Shared) const;
  int64_t turnsOf(ValueId Id, llvm::ArrayRef<ValueId> Partners) const;
  llvm::SmallVector<ValueId, 32> findResidents() const;
  bool exchange(ValueId Leaver, ValueId Comer, Color Shared);

  Placer &Work;
  Assignment &State;
  const PieceGraph &Graph;
  FullBlock &Block;
};

llvm::iota_range<OperandId> Sharers::operandsOf(ValueId Id) const {
  const Value &Own = Graph.Input.Values[Id];
  auto FirstFrom = [&](Point At) -> OperandId {
    return llvm::partition_point(
               Graph.Input.operandsOf(Own),
               [&](const Operand &Each) { return readPoint(Each.At) < At; }) -
           Graph.Input.Operands.data();
  };
  return llvm::seq(FirstFrom(Block.Points.Begin), FirstFrom(Block.Points.End));
}

ColorMask Sharers::colorsOf(ValueId Id) const {
  ColorMask Colors = 0;
  for (OperandId Use : operandsOf(Id))
    if (Place At = State.placeOf(Graph.PieceOfOperand[Use]); At.isRegister())
      Colors |= bitAt(At.Where);
  return Graph.classColorsOf(Id).ColorsAreLanes ? Colors : 0;
}

llvm::SmallVector<ValueId, 4> Sharers::partnersOf(ValueId Id,
                                                  Color Shared) const {
  llvm::SmallVector<ValueId, 4> Partners;
  for (ValueId Other : Block.Spilled)
    if (Other != Id && (colorsOf(Other) & bitAt(Shared)))
      Partners.push_back(Other);
  return Partners;
}

/// How often the register would change hands, the way back to the start
/// included. Two operands of one instruction cannot share it at all.
int64_t Sharers::turnsOf(ValueId Id, llvm::ArrayRef<ValueId> Partners) const {
  llvm::SmallVector<std::pair<Position, ValueId>, 64> Uses;
  for (ValueId Each : llvm::concat<const ValueId>(llvm::ArrayRef(Id), Partners))
    for (OperandId Use : operandsOf(Each))
      Uses.emplace_back(Graph.Input.Operands[Use].At, Each);
  llvm::sort(Uses);
  State.addWork(Uses.size() / 2);
  int64_t Turns = Uses.front().second != Uses.back().second;
  for (auto [Before, After] : llvm::zip(Uses, llvm::drop_begin(Uses)))
    if (Before.second != After.second)
      Turns += Before.first == After.first ? Uses.size() : 1;
  return Turns;
}

/// The values that have a register from the block's start, and are not spilled.
llvm::SmallVector<ValueId, 32> Sharers::findResidents() const {
  llvm::SmallVector<ValueId, 32> Residents;
  Span Start{Block.Points.Begin, Block.Points.Begin + 1};
  for (unsigned Lane : BitsOf(State.busyLanes(Block.Bank, Start)))
    State.forEachHolder(Block.Bank, Lane, Start, [&](PieceId Holder) {
      ValueId Id = Graph.Pieces[Holder].Value;
      if (colorsOf(Id) && !llvm::is_contained(Block.Spilled, Id))
        Residents.push_back(Id);
      return true;
    });
  return Residents;
}

llvm::SmallVector<Exchange> Sharers::findExchanges() const {
  llvm::SmallVector<Exchange> Found;
  llvm::SmallVector<ValueId, 32> Residents = findResidents();
  for (ValueId Leaver : Block.Spilled) {
    ColorMask Colors = colorsOf(Leaver);
    if (!llvm::has_single_bit(Colors))
      continue;
    Color Shared = *BitsOf(Colors);
    llvm::SmallVector<ValueId, 4> Partners = partnersOf(Leaver, Shared);
    if (Partners.empty())
      continue;
    int64_t Now = turnsOf(Leaver, Partners);
    for (ValueId Comer : Residents)
      if (int64_t Then = turnsOf(Comer, Partners); Then < Now)
        Found.push_back({Now - Then, Shared, {{Leaver, Comer}}});
    // Neither of a pair may have a better partner.
    if (Found.empty() && Partners.size() == 1 && Leaver < Partners[0] &&
        Now > FewestTurns)
      for (auto [Index, One] : llvm::enumerate(Residents))
        for (ValueId Other : llvm::ArrayRef(Residents).take_front(Index))
          if (int64_t Then = turnsOf(One, Other); Then < Now)
            Found.push_back(
                {Now - Then, Shared, {{Leaver, One}, {Partners[0], Other}}});
  }
  llvm::stable_sort(Found, [](const Exchange &A, const Exchange &B) {
    return A.FewerTurns > B.FewerTurns;
  });
  return Found;
}

// The newcomer's operands go first, so that the others leave room for them.
bool Sharers::exchange(ValueId Leaver, ValueId Comer, Color Shared) {
  llvm::SmallVector<PieceId, 64> Others, Coming;
  auto Partners = partnersOf(Leaver, Shared);
  Block.rip(State, Leaver, Others);
  for (ValueId Id : Partners)
    Block.rip(State, Id, Others);
  Block.rip(State, Comer, Coming);
  for (OperandId Use : operandsOf(Comer))
    if (PieceId Id = Graph.PieceOfOperand[Use];
        State.freeColors(Graph.Pieces[Id]) & bitAt(Shared))
      State.set(Id, {Shared, false});
  *llvm::find(Block.Spilled, Leaver) = Comer;
  return Work.replace(Others, Placer::NoLimit) &&
         Work.replace(Coming, Placer::NoLimit);
}

bool Sharers::tryOut(const Exchange &Change) {
  Cost Before = State.total();
  auto Checkpoint = State.checkpoint();
  auto Spilled = Block.Spilled;
  bool Gained =
      llvm::all_of(Change.Steps,
                   [&](std::pair<ValueId, ValueId> Step) {
                     return exchange(Step.first, Step.second, Change.Shared);
                   }) &&
      State.total() < Before;
  if (!Gained) {
    State.rollBack(Checkpoint);
    Block.Spilled = Spilled;
  }
  State.commit();
  return Gained;
}

} // namespace

bool dlhybrid::changeSharers(Placer &Work, FullBlock &Block) {
  if (Block.Spilled.size() > MostSpilled)
    return false;
  Sharers Group(Work, Block);
  llvm::SmallVector<Exchange> Found = Group.findExchanges();
  return llvm::any_of(llvm::ArrayRef(Found).take_front(MostTries),
                      [&](const Exchange &Each) { return Group.tryOut(Each); });
}
