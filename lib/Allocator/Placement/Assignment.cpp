#include "Placement/Assignment.h"

using namespace dlhybrid;

Assignment::Assignment(const PieceGraph &Graph)
    : Graph(Graph), PointCount(readPoint(Graph.Input.positionCount())),
      Places(Graph.Pieces.size()), ValueCosts(Graph.Input.Values.size()),
      PiecesInMemory(Graph.Input.Values.size()) {
  for (const Bank &Each : Graph.Input.Banks) {
    BankState &State = Banks.emplace_back();
    State.Busy = MaskTimeline(PointCount);
    State.Holders.reset(new PieceId[Each.LaneNames.size() * PointCount]);
  }
}

void Assignment::set(PieceId Id, Place To) {
  if (Places[Id] == To)
    return;
  assert((To.Where != InMemory || !Graph.Pieces[Id].needsRegister()) &&
         "the piece needs a register");
  assert((!To.isRegister() || (Graph.Pieces[Id].Allowed & bitAt(To.Where))) &&
         "the register is not allowed");
  if (IsRecording)
    Journal.emplace_back(Id, Places[Id]);
  apply(Id, To);
}

void Assignment::setValue(ValueId Id, Place To) {
  for (PieceId Each : Graph.piecesOf(Id))
    set(Each, To);
}

void Assignment::apply(PieceId Id, Place To) {
  const Piece &Part = Graph.Pieces[Id];
  Place From = Places[Id];
  Cost Change = costOfPiece(Id, To) - costOfPiece(Id, From);
  for (uint32_t Next = Part.Affinity; Next != NoId;) {
    const Affinity &Copy = Graph.Affinities[Next];
    if (Copy.Partner != NoId)
      ValueCosts[Graph.Pieces[Copy.Partner].Value] +=
          costOfCopy(Copy, To) - costOfCopy(Copy, From);
    Next = Copy.Next;
  }
  for (LinkId Index : Graph.linksOf(Part)) {
    const Link &Joint = Graph.Links[Index];
    Place Other = Places[Joint.other(Id)];
    if (!Other.isPlaced())
      continue;
    Change +=
        Joint.From == Id
            ? costOfLink(Joint, To, Other) - costOfLink(Joint, From, Other)
            : costOfLink(Joint, Other, To) - costOfLink(Joint, Other, From);
  }
  CodeCost += Change;
  ValueCosts[Part.Value] += Change;
  Work += 1 + (Part.EndLink - Part.FirstLink) / 4;

  Places[Id] = To;
  if (From.Where == To.Where)
    return;
  if (From.isRegister())
    release(Id, From.Where);
  else if (From.Where == InMemory)
    countMemoryPiece(Part.Value, -1);
  if (To.isRegister())
    occupy(Id, To.Where);
  else if (To.Where == InMemory)
    countMemoryPiece(Part.Value, 1);
}

void Assignment::occupy(PieceId Id, Color Which) {
  const Piece &Part = Graph.Pieces[Id];
  BankState &State = Banks[Part.Bank];
  LaneMask Lanes = Graph.classColorsOf(Part.Value).lanesOf(Which);
  for (Span Points : Graph.spansOf(Part)) {
    assert(!(State.Busy.unionOver(Points) & Lanes) && "the lane is taken");
    State.Busy.add(Points, Lanes);
    for (unsigned Lane : BitsOf(Lanes)) {
      PieceId *Holders = &State.Holders[Lane * PointCount];
      std::fill(Holders + Points.Begin, Holders + Points.End, Id);
    }
    Work += (Points.End - Points.Begin) / 32;
  }
  for (unsigned Lane : BitsOf(Lanes))
    ++State.PiecesInLane[Lane];
  State.Used |= Lanes;
}

void Assignment::release(PieceId Id, Color Which) {
  const Piece &Part = Graph.Pieces[Id];
  BankState &State = Banks[Part.Bank];
  LaneMask Lanes = Graph.classColorsOf(Part.Value).lanesOf(Which);
  for (Span Points : Graph.spansOf(Part))
    State.Busy.remove(Points, Lanes);
  for (unsigned Lane : BitsOf(Lanes))
    if (--State.PiecesInLane[Lane] == 0)
      State.Used &= ~bitAt(Lane);
}

void Assignment::countMemoryPiece(ValueId Id, int Change) {
  if (Graph.Input.Values[Id].Rematerialize != Remat::Never)
    return;
  SlotCount -= PiecesInMemory[Id] != 0;
  PiecesInMemory[Id] += Change;
  SlotCount += PiecesInMemory[Id] != 0;
}

uint32_t Assignment::partnerLane(const Affinity &Copy) const {
  if (Copy.Partner == NoId)
    return Copy.PartnerLanes;
  Place At = Places[Copy.Partner];
  return At.isRegister() ? Graph.Input.LaneMaps[Copy.PartnerLanes][At.Where]
                         : NoId;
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

Cost Assignment::costOfCopy(const Affinity &Copy, Place At) const {
  if (!At.isRegister())
    return 0;
  uint32_t Lane = partnerLane(Copy);
  if (Lane == NoId || Graph.Input.LaneMaps[Copy.OwnLanes][At.Where] == Lane)
    return 0;
  return static_cast<Cost>(Copy.Copy);
}

Cost Assignment::costOfPiece(PieceId Id, Place At) const {
  const Piece &Part = Graph.Pieces[Id];
  if (!At.isRegister())
    return At.isPlaced() ? Part.MemoryCost : 0;
  Cost Total = static_cast<Cost>(Part.RegisterPrice);
  for (uint32_t Next = Part.Affinity; Next != NoId;
       Next = Graph.Affinities[Next].Next)
    Total += costOfCopy(Graph.Affinities[Next], At);
  return Total;
}

LaneMask Assignment::busyLanes(unsigned BankIndex,
                               llvm::ArrayRef<Span> Spans) const {
  LaneMask Lanes = 0;
  for (Span Points : Spans) {
    Lanes |= Banks[BankIndex].Busy.unionOver(Points);
    Work += (Points.End - Points.Begin) / 1024;
  }
  Work += Spans.size() / 4;
  return Lanes;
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

size_t Assignment::checkpoint() {
  IsRecording = true;
  return Journal.size();
}

void Assignment::rollBack(size_t Checkpoint) {
  assert(Checkpoint <= Journal.size() && "the edits were committed");
  for (; Journal.size() > Checkpoint; Journal.pop_back())
    apply(Journal.back().first, Journal.back().second);
}

void Assignment::commit() {
  Journal.clear();
  IsRecording = false;
}
