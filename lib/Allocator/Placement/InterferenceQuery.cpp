#include "Placement/InterferenceQuery.h"

using namespace dlhybrid;
using llvm::ArrayRef;

namespace {

// In copies at the same place.
constexpr float ReloadInCopies = 3, StoreInCopies = 2;
constexpr float RecolorRisk = 0.1F;
constexpr float OperandRisk = 0.3F;

/// Larger values seldom fit another register whole.
constexpr uint32_t MaxMovablePieces = 48;

} // namespace

InterferenceQuery::InterferenceQuery(const Assignment &State)
    : State(State), Graph(State.Graph), OfGapGroup(Graph.GapGroups.size()),
      OfValue(Graph.Summaries.size()) {}

template <typename Visitor>
void InterferenceQuery::forEach(ValueId Id, ArrayRef<Span> Zone, Color Which,
                                Visitor Visit) const {
  const ClassColors &Colors = Graph.classColorsOf(Id);
  for (unsigned Lane : BitsOf(Colors.lanesOf(Which)))
    for (Span Points : Zone)
      if (!State.forEachHolder(
              Colors.Class->Bank, Lane, Points, [&](PieceId Holder) {
                return Graph.Pieces[Holder].Value == Id || Visit(Holder);
              }))
        return;
}

void InterferenceQuery::collect(ValueId Id, ArrayRef<Span> Zone, Color Which,
                                llvm::SmallVectorImpl<PieceId> &Found) const {
  forEach(Id, Zone, Which, [&](PieceId Holder) {
    Found.push_back(Holder);
    return true;
  });
}

void InterferenceQuery::collectLane(
    unsigned BankIndex, unsigned Lane,
    llvm::SmallVectorImpl<PieceId> &Found) const {
  State.forEachHolder(BankIndex, Lane,
                      {0, readPoint(Graph.Input.positionCount())},
                      [&](PieceId Holder) {
                        Found.push_back(Holder);
                        return true;
                      });
}

InterferenceQuery::Estimate InterferenceQuery::estimate(ValueId Id,
                                                        ArrayRef<Span> Zone,
                                                        Color Which,
                                                        Price Limit) {
  ++Scan;
  Estimate Sum;
  forEach(Id, Zone, Which, [&](PieceId Holder) {
    add(Holder, Sum);
    return Sum.Loss < Limit;
  });
  return Sum;
}

InterferenceQuery::Estimate InterferenceQuery::estimateLane(unsigned BankIndex,
                                                            unsigned Lane,
                                                            Price Limit) {
  ++Scan;
  Estimate Sum;
  State.forEachHolder(BankIndex, Lane,
                      {0, readPoint(Graph.Input.positionCount())},
                      [&](PieceId Holder) {
                        add(Holder, Sum);
                        return Sum.Loss < Limit;
                      });
  return Sum;
}

Price InterferenceQuery::spillLoss(PieceId Id) const {
  const Piece &Part = Graph.Pieces[Id];
  bool IsStored = State.placeOf(Id).IsStored;
  if (Part.Gaps == NoId)
    return Part.MemoryPrice + ReloadInCopies * Part.Weight;
  const GapGroup &Gaps = Graph.GapGroups[Part.Gaps];
  return std::min(Gaps.Reloads + (IsStored ? 0 : Gaps.Stores),
                  Part.Weight *
                      (ReloadInCopies + (IsStored ? 0 : StoreInCopies)));
}

/// Forbidden if the value has no other register to go to.
Price InterferenceQuery::recolorLoss(ValueId Id) const {
  if (Graph.pieceCount(Id) > MaxMovablePieces ||
      !(State.freeColorsOfValue(Id) & ~State.unsavedColors(Id)))
    return Forbidden;
  Price Loss = RecolorRisk * Graph.Summaries[Id].Weight;
  for (PieceId Each : Graph.piecesOf(Id)) {
    const Piece &Part = Graph.Pieces[Each];
    Place At = State.placeOf(Each);
    if (Part.Affinity != NoId && At.isRegister() &&
        (State.wantedColors(Part) & bitAt(At.Where)))
      Loss += Graph.Affinities[Part.Affinity].Copy;
  }
  State.addWork(1 + Graph.pieceCount(Id) / 8);
  return Loss;
}

void InterferenceQuery::add(PieceId Id, Estimate &Sum) {
  const Piece &Part = Graph.Pieces[Id];
  Tally &Owner = OfValue[Part.Value];
  if (Owner.Scan != Scan) {
    Price Whole = Graph.Summaries[Part.Value].SpillPrice;
    Price Recolor = recolorLoss(Part.Value);
    bool CanMove = Recolor <= Whole;
    Owner = {Scan, CanMove ? 0 : Whole};
    ++Sum.Values;
    Sum.Movable += CanMove;
    Sum.Loss += CanMove ? Recolor : 0;
  }
  Price Loss = OperandRisk * Part.Weight;
  if (Part.Gaps != NoId) {
    Tally &Gaps = OfGapGroup[Part.Gaps];
    const GapGroup &Prices = Graph.GapGroups[Part.Gaps];
    if (Gaps.Scan != Scan)
      Gaps = {Scan, Prices.Reloads +
                        (State.placeOf(Id).IsStored ? 0 : Prices.Stores)};
    Loss = std::min(Gaps.Left, spillLoss(Id));
    Gaps.Left -= Loss;
  }
  Loss = std::min(Loss, Owner.Left);
  Owner.Left -= Loss;
  Sum.Loss += Loss;
}
