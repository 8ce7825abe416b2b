#include "Placement/Assignment.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

Assignment::Assignment(const PieceGraph &Graph)
    : Graph(Graph), Places(Graph.Pieces.size()),
      ValueCosts(Graph.Input.Values.size()),
      PiecesInMemory(Graph.Input.Values.size()), IsUndone(Places.size()) {
  Banks.reserve(Graph.Input.Banks.size());
  for (const Bank &Each : Graph.Input.Banks)
    Banks.push_back({Occupancy(Each.LaneNames.size(),
                               readPoint(Graph.Input.positionCount()))});
}

inline void Assignment::charge(ValueId Id, Cost Change) {
  ValueCosts[Id] += Change;
  if (IsRecording)
    Charges.emplace_back(Id, Change);
}

inline void Assignment::chargeOwn(ValueId Id, Cost Change) {
  CodeCost += Change;
  charge(Id, Change);
}

/// Returns what the copies cost, having charged it to their other sides.
inline Cost Assignment::chargeCopies(const Piece &Part, Place At, int Sign) {
  Cost Total = 0;
  for (uint32_t Next = Part.Affinity; Next != NoId;) {
    const Affinity &Copy = Graph.Affinities[Next];
    Cost Own = costOfCopy(Copy, At.Where, partnerLane(Copy));
    if (Own && Copy.Partner != NoId)
      charge(Graph.Pieces[Copy.Partner].Value, Sign * Own);
    Total += Own;
    Next = Copy.Next;
  }
  return Total;
}

inline void Assignment::occupy(PieceId Id, Color Which) {
  const Piece &Part = Graph.Pieces[Id];
  if (Which == InMemory)
    return countMemoryPiece(Part.Value, 1);
  BankState &State = Banks[Part.Bank];
  LaneMask Lanes = Graph.classColorsOf(Part.Value).lanesOf(Which);
  State.Used |= Lanes;
  for (unsigned Lane : BitsOf(Lanes)) {
    for (Span Points : Graph.spansOf(Part)) {
      State.Holders.take(Lane, Points, Id);
      Work += (Points.End - Points.Begin) / 256;
    }
    ++State.PiecesInLane[Lane];
  }
}

inline void Assignment::release(PieceId Id, Color Which) {
  const Piece &Part = Graph.Pieces[Id];
  if (Which == InMemory)
    return countMemoryPiece(Part.Value, -1);
  BankState &State = Banks[Part.Bank];
  for (unsigned Lane : BitsOf(Graph.classColorsOf(Part.Value).lanesOf(Which))) {
    for (Span Points : Graph.spansOf(Part))
      State.Holders.leave(Lane, Points);
    State.Used ^= LaneMask{--State.PiecesInLane[Lane] == 0} << Lane;
  }
}

/// This and lift() return the piece's own cost, and leave its links to the
/// caller.
inline Cost Assignment::put(PieceId Id, Place To) {
  const Piece &Part = Graph.Pieces[Id];
  assert(!Places[Id].isPlaced() && "the piece has a place");
  assert((To.isRegister() || !Part.needsRegister()) &&
         "the piece needs a register");
  assert((!To.isRegister() || (Part.Allowed & bitAt(To.Where))) &&
         "the register is not allowed");
  if (IsRecording)
    Journal.emplace_back(Id, Place());
  Cost Own = To.isRegister() ? static_cast<Cost>(Part.RegisterPrice) +
                                   chargeCopies(Part, To, 1)
                             : Part.MemoryCost;
  Places[Id] = To;
  occupy(Id, To.Where);
  return Own;
}

inline Cost Assignment::lift(PieceId Id) {
  const Piece &Part = Graph.Pieces[Id];
  Place From = std::exchange(Places[Id], Place());
  if (IsRecording)
    Journal.emplace_back(Id, From);
  release(Id, From.Where);
  return From.isRegister() ? static_cast<Cost>(Part.RegisterPrice) +
                                 chargeCopies(Part, From, -1)
                           : Part.MemoryCost;
}

inline Cost Assignment::costOfLinks(PieceId Id) const {
  const Piece &Part = Graph.Pieces[Id];
  Cost Total = 0;
  for (LinkId Index : Graph.linksOf(Part)) {
    const Link &Joint = Graph.Links[Index];
    Total += costOfLink(Joint, Places[Joint.From], Places[Joint.To]);
  }
  Work += 1 + (Part.EndLink - Part.FirstLink) / 4;
  return Total;
}

void Assignment::set(PieceId Id, Place To) {
  if (Places[Id] == To)
    return;
  Cost Change = 0;
  if (Places[Id].isPlaced()) {
    Change -= costOfLinks(Id);
    Change -= lift(Id);
  }
  if (To.isPlaced()) {
    Change += put(Id, To);
    Change += costOfLinks(Id);
  }
  chargeOwn(Graph.Pieces[Id].Value, Change);
}

// By then the value's cost has lost its copies to itself, which counted twice.
void Assignment::ripValue(ValueId Id) {
  for (PieceId Each : Graph.piecesOf(Id))
    if (Places[Each].isPlaced()) {
      lift(Each);
      ++Work;
    }
  chargeOwn(Id, -ValueCosts[Id]);
}

void Assignment::setValue(ValueId Id, Place To) {
  ripValue(Id);
  if (!To.isPlaced())
    return;
  Cost Change = 0;
  for (PieceId Each : Graph.piecesOf(Id))
    Change += put(Each, To);
  Work += Graph.pieceCount(Id);
  chargeOwn(Id, Change);
}

void Assignment::rip(llvm::ArrayRef<PieceId> Pieces) {
  ValueId Owner = Graph.Pieces[Pieces.front()].Value;
  if (Pieces.size() == Graph.pieceCount(Owner))
    return ripValue(Owner);
  Cost Change = 0;
  for (PieceId Id : Pieces)
    if (Places[Id].isPlaced()) {
      Change -= costOfLinks(Id);
      Change -= lift(Id);
    }
  chargeOwn(Owner, Change);
}

void Assignment::fill(llvm::ArrayRef<PieceId> Pieces,
                      llvm::ArrayRef<Place> To) {
  ValueId Owner = Graph.Pieces[Pieces.front()].Value;
  bool IsWhole = Pieces.size() == Graph.pieceCount(Owner);
  Cost Change = 0;
  for (auto [Id, At] : llvm::zip_equal(Pieces, To)) {
    Change += put(Id, At);
    Change += IsWhole ? 0 : costOfLinks(Id);
  }
  if (IsWhole) {
    for (const Link &Joint : Graph.linksOf(Graph.Summaries[Owner]))
      Change += costOfLink(Joint, Places[Joint.From], Places[Joint.To]);
    Work += Pieces.size();
  }
  chargeOwn(Owner, Change);
}

void Assignment::countMemoryPiece(ValueId Id, int Change) {
  if (Graph.Input.Values[Id].Rematerialize != Remat::Never)
    return;
  SlotCount -= PiecesInMemory[Id] != 0;
  PiecesInMemory[Id] += Change;
  SlotCount += PiecesInMemory[Id] != 0;
}

ColorMask Assignment::wantedColors(const Piece &Part) const {
  const Affinity &Copy = Graph.Affinities[Part.Affinity];
  uint32_t Lane = partnerLane(Copy);
  if (Lane == NoId)
    return 0;
  ColorMask Wanted = 0;
  for (Color Each :
       BitsOf(Graph.classColorsOf(Part.Value).colorsTouching(bitAt(Lane))))
    if (Graph.Input.LaneMaps[Copy.OwnLanes][Each] == Lane)
      Wanted |= bitAt(Each);
  return Wanted;
}

Cost Assignment::costOfPiece(PieceId Id, Place At) const {
  const Piece &Part = Graph.Pieces[Id];
  if (!At.isRegister())
    return At.isPlaced() ? Part.MemoryCost : 0;
  Cost Total = static_cast<Cost>(Part.RegisterPrice);
  for (uint32_t Next = Part.Affinity; Next != NoId;
       Next = Graph.Affinities[Next].Next)
    Total += costOfCopy(Graph.Affinities[Next], At.Where,
                        partnerLane(Graph.Affinities[Next]));
  return Total;
}

ColorMask Assignment::freeColorsOfValue(ValueId Id) const {
  const ValueSummary &Whole = Graph.Summaries[Id];
  const ClassColors &Colors = Graph.classColorsOf(Id);
  return Whole.Allowed & ~Colors.colorsTouching(busyLanes(
                             Colors.Class->Bank, Graph.spansOf(Whole)));
}

Cost Assignment::frameCost(unsigned BankIndex, int MoreLanes,
                           unsigned Slots) const {
  const auto &Table = Graph.FrameCosts[BankIndex];
  int Saved = llvm::popcount(Graph.Input.Banks[BankIndex].CalleeSaved &
                             Banks[BankIndex].Used);
  return Table[std::clamp<int>(Saved + MoreLanes, 0, Table.size() - 1)]
              [std::min(Slots, MostSlotsPriced)];
}

Cost Assignment::totalWithSlots(unsigned Slots) const {
  Cost Total = CodeCost;
  for (unsigned Index = 0; Index < Banks.size(); ++Index)
    Total += frameCost(Index, 0, Slots);
  return Total;
}

Cost Assignment::costOfSaving(unsigned BankIndex, int MoreLanes) const {
  return frameCost(BankIndex, MoreLanes, SlotCount) -
         frameCost(BankIndex, 0, SlotCount);
}

Assignment::Checkpoint Assignment::checkpoint() {
  IsRecording = true;
  return {Journal.size(), Charges.size(), CodeCost};
}

// Most pieces that were ripped up have gone back to where they were.
void Assignment::rollBack(Checkpoint Mark) {
  assert(Mark.Edits <= Journal.size() && "the edits were committed");
  Work += (Journal.size() - Mark.Edits) / 2;
  Undone.clear();
  for (; Journal.size() > Mark.Edits; Journal.pop_back()) {
    auto [Id, Before] = Journal.back();
    if (!std::exchange(IsUndone[Id], true))
      Undone.emplace_back(Id, Places[Id]);
    Places[Id] = Before;
  }
  llvm::erase_if(Undone, [&](std::pair<PieceId, Place> Each) {
    auto [Id, Left] = Each;
    IsUndone[Id] = false;
    if (Left.Where == Places[Id].Where)
      return true;
    if (Left.isPlaced())
      release(Id, Left.Where);
    return !Places[Id].isPlaced();
  });
  for (auto [Id, Left] : Undone)
    occupy(Id, Places[Id].Where);
  for (; Charges.size() > Mark.Charges; Charges.pop_back())
    ValueCosts[Charges.back().first] -= Charges.back().second;
  CodeCost = Mark.CodeCost;
}

void Assignment::commit() {
  Journal.clear();
  Charges.clear();
  IsRecording = false;
}
