#include "Search/RegisterSwap.h"
#include "Search/SearchLimits.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

namespace {

constexpr size_t MaxChainPieces = 128;
constexpr uint64_t WorkPerPiece = 8;

class RegisterSwap {
public:
  explicit RegisterSwap(Assignment &State);

  /// Moves a piece to another color, if some exchange that does so lowers the
  /// total. Returns whether one did.
  bool tryMoving(PieceId Id, Color To);

private:
  /// A piece outside the chain, and the copy that would vanish if it joined.
  using Border = std::pair<Cost, PieceId>;

  Color otherColor(Color Own) const { return Own ^ First ^ Second; }
  bool isInPair(Place At) const {
    return At.Where == First || At.Where == Second;
  }
  Place swapped(PieceId Id) const;
  Place placeOf(PieceId Id) const;
  bool collectForced(PieceId Id);
  void join(PieceId Id);
  void weighCopy(PieceId Other, Cost Before, Cost After);
  size_t growChain(PieceId Start);

  enum class Status : uint8_t { Outside, Forced, Joined };

  Assignment &State;
  const PieceGraph &Graph;
  Color First = 0, Second = 0;
  std::vector<Status> Statuses;
  llvm::SmallVector<PieceId, 64> Chain;
  /// A heap, with the dearest copy first.
  llvm::SmallVector<Border, 32> Borders;
  /// What the chain so far does to the total, and how much of that the pieces
  /// on its border could still take back.
  Cost Change = 0, Curable = 0;
};

} // namespace

RegisterSwap::RegisterSwap(Assignment &State)
    : State(State), Graph(State.Graph), Statuses(Graph.Pieces.size()) {}

Place RegisterSwap::swapped(PieceId Id) const {
  Place At = State.placeOf(Id);
  return {otherColor(At.Where), At.IsStored};
}

Place RegisterSwap::placeOf(PieceId Id) const {
  return Statuses[Id] == Status::Joined ? swapped(Id) : State.placeOf(Id);
}

/// Appends the piece to the chain, with all that must then change too. Returns
/// false, and appends nothing, if one of them cannot.
bool RegisterSwap::collectForced(PieceId Id) {
  size_t Start = Chain.size();
  auto Force = [&](PieceId Each) {
    if (Statuses[Each] != Status::Outside)
      return true;
    const Piece &Part = Graph.Pieces[Each];
    if (Chain.size() == MaxChainPieces ||
        !Graph.classColorsOf(Part.Value).ColorsAreLanes ||
        !(Part.Allowed & bitAt(swapped(Each).Where)))
      return false;
    Statuses[Each] = Status::Forced;
    Chain.push_back(Each);
    return true;
  };
  bool CanSwap = Force(Id);
  for (size_t Next = Start; CanSwap && Next < Chain.size(); ++Next) {
    PieceId Own = Chain[Next];
    const Piece &Part = Graph.Pieces[Own];
    for (Span Points : Graph.spansOf(Part))
      CanSwap = CanSwap && State.forEachHolder(Part.Bank, swapped(Own).Where,
                                               Points, Force);
    for (LinkId Index : Graph.linksOf(Part))
      if (const Link &Joint = Graph.Links[Index];
          Joint.isInsideInstruction() &&
          State.placeOf(Joint.other(Own)).isRegister())
        CanSwap = CanSwap && Force(Joint.other(Own));
  }
  if (!CanSwap)
    while (Chain.size() > Start)
      Statuses[Chain.pop_back_val()] = Status::Outside;
  return CanSwap;
}

void RegisterSwap::weighCopy(PieceId Other, Cost Before, Cost After) {
  Change += After - Before;
  if (After > Before && Other != NoId && Statuses[Other] == Status::Outside &&
      isInPair(State.placeOf(Other))) {
    Curable += After - Before;
    Borders.emplace_back(After - Before, Other);
    std::push_heap(Borders.begin(), Borders.end());
  }
}

void RegisterSwap::join(PieceId Id) {
  const Piece &Part = Graph.Pieces[Id];
  Place Old = State.placeOf(Id), New = swapped(Id);
  for (LinkId Index : Graph.linksOf(Part)) {
    const Link &Joint = Graph.Links[Index];
    PieceId Other = Joint.other(Id);
    auto CostWith = [&, Far = placeOf(Other)](Place Own) {
      return Joint.From == Id ? costOfLink(Joint, Own, Far)
                              : costOfLink(Joint, Far, Own);
    };
    weighCopy(Other, CostWith(Old), CostWith(New));
  }
  for (uint32_t Next = Part.Affinity; Next != NoId;) {
    const Affinity &Copy = Graph.Affinities[Next];
    Next = Copy.Next;
    uint32_t Lane =
        State.partnerLane(Copy, [&](PieceId Far) { return placeOf(Far); });
    weighCopy(Copy.Partner, State.costOfCopy(Copy, Old.Where, Lane),
              State.costOfCopy(Copy, New.Where, Lane));
  }
  Statuses[Id] = Status::Joined;
  State.addWork(1);
}

/// Follows the dearest new copy each time. Returns the length at which the
/// chain gained most.
size_t RegisterSwap::growChain(PieceId Start) {
  Change = Curable = 0;
  Borders.assign(1, {0, Start});
  Cost Best = 0;
  size_t BestLength = 0;
  do {
    std::pop_heap(Borders.begin(), Borders.end());
    auto [Saving, Id] = Borders.pop_back_val();
    Curable -= Saving;
    size_t Length = Chain.size();
    if (!collectForced(Id))
      continue;
    for (PieceId Each : llvm::drop_begin(Chain, Length))
      join(Each);
    if (Change < Best) {
      Best = Change;
      BestLength = Chain.size();
    }
  } while (!Borders.empty() && Change - Curable < Best);
  return BestLength;
}

bool RegisterSwap::tryMoving(PieceId Id, Color To) {
  First = State.placeOf(Id).Where;
  Second = To;
  Chain.clear();
  size_t Length = growChain(Id);
  for (PieceId Each : Chain)
    Statuses[Each] = Status::Outside;
  if (!Length)
    return false;
  Chain.truncate(Length);
  llvm::SmallVector<Place, 64> Targets;
  for (PieceId Each : Chain)
    Targets.push_back(swapped(Each));
  // The chain does not see what the frame saves.
  Cost Before = State.total();
  auto Checkpoint = State.checkpoint();
  for (PieceId Each : Chain)
    State.set(Each, Place());
  for (auto [Each, At] : llvm::zip_equal(Chain, Targets))
    State.set(Each, At);
  bool Gained = State.total() < Before;
  if (!Gained)
    State.rollBack(Checkpoint);
  State.commit();
  return Gained;
}

void dlhybrid::swapAwayCopies(Assignment &State, Cost LeastGain) {
  const PieceGraph &Graph = State.Graph;
  uint64_t Budget =
      State.work() + WorkPerPiece * (Graph.Pieces.size() + PiecesForFree);
  RegisterSwap Swap(State);
  auto Move = [&](PieceId Id, Color To) {
    return State.work() < Budget && Swap.tryMoving(Id, To);
  };
  for (ValueId Id = 0; Id < Graph.Summaries.size(); ++Id) {
    if (State.costOf(Id) < LeastGain)
      continue;
    for (const Link &Joint : Graph.linksOf(Graph.Summaries[Id])) {
      Place From = State.placeOf(Joint.From), To = State.placeOf(Joint.To);
      if (From.Where != To.Where && From.isRegister() && To.isRegister() &&
          Joint.Copy >= LeastGain && !Move(Joint.To, From.Where))
        Move(Joint.From, To.Where);
    }
    for (PieceId Each : Graph.piecesOf(Id)) {
      const Piece &Part = Graph.Pieces[Each];
      Place At = State.placeOf(Each);
      if (Part.Affinity == NoId || !At.isRegister() ||
          Graph.Affinities[Part.Affinity].Copy < LeastGain)
        continue;
      if (ColorMask Wanted = State.wantedColors(Part) & Part.Allowed;
          Wanted && !(Wanted & bitAt(At.Where)))
        Move(Each, *BitsOf(Wanted));
    }
  }
}
