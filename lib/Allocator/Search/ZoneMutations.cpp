#include "Search/ZoneMutations.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

static constexpr size_t MaxZonePieces = 200;

ZoneMutations::ZoneMutations(Placer &Work, const SearchLimits &Limits)
    : Work(Work), State(Work.State), Graph(State.Graph), Limits(Limits),
      InZone(Graph.Pieces.size()) {}

Cost dlhybrid::blameOf(const Assignment &State, PieceId Id) {
  const PieceGraph &Graph = State.Graph;
  const Piece &Part = Graph.Pieces[Id];
  Place At = State.placeOf(Id);
  Cost Blame = State.costOfPiece(Id, At);
  if (At.isRegister())
    Blame -= static_cast<Cost>(Part.RegisterPrice);
  for (LinkId Index : Graph.linksOf(Part)) {
    const Link &Joint = Graph.Links[Index];
    Place From = State.placeOf(Joint.From), To = State.placeOf(Joint.To);
    // A reload or a store counts for the memory that made it necessary.
    if (From.Where != To.Where &&
        (!At.isRegister() || (From.isRegister() && To.isRegister())))
      Blame += costOfLink(Joint, From, To);
  }
  return Blame;
}

template <typename Filter>
void ZoneMutations::growZone(PieceId Start, Filter Admits) {
  Zone.assign(1, Start);
  InZone[Start] = true;
  for (size_t Next = 0; Next < Zone.size() && Zone.size() < MaxZonePieces;
       ++Next)
    for (LinkId Index : Graph.linksOf(Graph.Pieces[Zone[Next]])) {
      PieceId Other = Graph.Links[Index].other(Zone[Next]);
      if (!InZone[Other] && Admits(Zone[Next], Other)) {
        InZone[Other] = true;
        Zone.push_back(Other);
      }
    }
  for (PieceId Id : Zone)
    InZone[Id] = false;
  State.addWork(Zone.size());
}

void ZoneMutations::mergeZoneSpans() {
  ZoneSpans.clear();
  for (PieceId Id : Zone)
    llvm::append_range(ZoneSpans, Graph.spansOf(Graph.Pieces[Id]));
  std::sort(ZoneSpans.begin(), ZoneSpans.end(),
            [](Span A, Span B) { return A.Begin < B.Begin; });
  size_t Last = 0;
  for (Span Points : llvm::drop_begin(ZoneSpans)) {
    if (ZoneSpans[Last].End == Points.Begin)
      ZoneSpans[Last].End = Points.End;
    else
      ZoneSpans[++Last] = Points;
  }
  State.addWork(ZoneSpans.size() / 2);
  ZoneSpans.truncate(Last + 1);
}

Price ZoneMutations::zoneBlame() const {
  Cost Sum = 0;
  for (PieceId Id : Zone)
    Sum += blameOf(State, Id);
  return static_cast<Price>(Sum);
}

ColorMask dlhybrid::colorsToJoin(const Assignment &State, PieceId Id) {
  const PieceGraph &Graph = State.Graph;
  const Piece &Part = Graph.Pieces[Id];
  Color Own = State.placeOf(Id).Where;
  if (Part.Affinity != NoId)
    if (ColorMask Wanted = State.wantedColors(Part);
        Wanted && !(Wanted & bitAt(Own)))
      return Wanted & Part.Allowed;
  for (LinkId Index : Graph.linksOf(Part))
    if (Place Other = State.placeOf(Graph.Links[Index].other(Id));
        Other.isRegister() && Other.Where != Own)
      return bitAt(Other.Where) & Part.Allowed;
  return 0;
}

// The zone is all that is in one register with the piece.
void ZoneMutations::chooseForCopy(PieceId Id, ColorMask Wanted) {
  Color Which = *BitsOf(Wanted), Own = State.placeOf(Id).Where;
  growZone(Id, [&](PieceId, PieceId Next) {
    const Piece &Part = Graph.Pieces[Next];
    if (State.placeOf(Next).Where != Own)
      return false;
    bool CanFollow = Part.Allowed & bitAt(Which);
    NewCopies += CanFollow ? 0 : Part.Weight;
    return CanFollow;
  });
  if (NewCopies >= zoneBlame())
    return;
  mergeZoneSpans();
  // The holders often just swap registers, so no estimate rules the mutation
  // out.
  Best = Shortlist(1, Forbidden);
  ValueId Owner = Graph.Pieces[Id].Value;
  Best.add({Which, Work.Query.estimate(Owner, ZoneSpans, Which, Best.limit())});
}

// The zone is the stay in memory with the operands at its ends, or if IsWide
// all that is near. Leaving out what is much colder lets a value win a register
// for a loop alone. Returns the colors that the whole zone allows.
ColorMask ZoneMutations::growSpillZone(PieceId Id, bool IsWide,
                                       bool SkipsCold) {
  constexpr float ColdShare = 0.3F;
  const Piece &Part = Graph.Pieces[Id];
  ColorMask Colors = Part.Allowed & ~State.unsavedColors(Part.Value);
  Price Cold = SkipsCold ? Part.Weight * ColdShare : 0;
  growZone(Id, [&](PieceId From, PieceId Next) {
    const Piece &Other = Graph.Pieces[Next];
    if (!(Other.Allowed & Colors) || Other.Weight < Cold ||
        (!IsWide && State.placeOf(From).isRegister()))
      return false;
    Colors &= Other.Allowed;
    return true;
  });
  mergeZoneSpans();
  return Colors;
}

void ZoneMutations::chooseForSpill(PieceId Id, unsigned Attempt) {
  const Piece &Part = Graph.Pieces[Id];
  ColorMask Colors = growSpillZone(Id, /*IsWide=*/Attempt % 2,
                                   Attempt < 2 ? Attempt == 0 : Dice.below(2));
  Best = Shortlist(Limits.Proposals, Limits.Optimism * zoneBlame());
  for (Color Each : BitsOf(Colors)) {
    float Noise = Attempt < 2 ? 1 : 0.5F + Dice.fraction();
    InterferenceQuery::Estimate InTheWay =
        Work.Query.estimate(Part.Value, ZoneSpans, Each, Best.limit() / Noise);
    InTheWay.Loss *= Noise;
    Best.add({Each, InTheWay});
  }
}

llvm::ArrayRef<PieceId> ZoneMutations::seedsFor(Color Which) {
  Seeds = Zone;
  // Values that are copied to or from the zone for free should follow it.
  for (PieceId Id : Zone) {
    const Piece &Part = Graph.Pieces[Id];
    Place At = State.placeOf(Id);
    if (Part.Affinity == NoId || !At.isRegister() || At.Where == Which)
      continue;
    PieceId Partner = Graph.Affinities[Part.Affinity].Partner;
    if (Partner != NoId && (State.wantedColors(Part) & bitAt(At.Where)))
      Seeds.push_back(Partner);
  }
  size_t FirstHolder = Seeds.size();
  Work.Query.collect(Graph.Pieces[Zone.front()].Value, ZoneSpans, Which, Seeds);
  auto Rank = [&](PieceId Id) {
    return std::pair(-Graph.Summaries[Graph.Pieces[Id].Value].SpillPrice, Id);
  };
  std::sort(Seeds.begin() + FirstHolder, Seeds.end(),
            [&](PieceId A, PieceId B) { return Rank(A) < Rank(B); });
  return Seeds;
}

void ZoneMutations::propose(PieceId Id, unsigned Attempt) {
  Zone.assign(1, Id);
  Best = {};
  NewCopies = 0;
  if (!looksAtCopy(State, Id, Attempt))
    chooseForSpill(Id, Attempt);
  else if (ColorMask Wanted = colorsToJoin(State, Id))
    chooseForCopy(Id, Wanted);
}

llvm::ArrayRef<PieceId> ZoneMutations::proposeAtRandom(PieceId Id) {
  ColorMask Colors = growSpillZone(Id, /*IsWide=*/true, Dice.below(2));
  if (!Colors)
    return {};
  return seedsFor(Dice.bitOf(Colors));
}
