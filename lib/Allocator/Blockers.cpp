#include "Blockers.h"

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

Blockers::Blockers(const Assignment &State)
    : State(State), Graph(State.Graph), OfWeb(Graph.Webs.size()),
      OfValue(Graph.Outlines.size()) {}

template <typename Visitor>
void Blockers::forEach(ValueId Id, ArrayRef<Span> Zone, Color Which,
                       Visitor Visit) const {
  const Palette &Colors = Graph.paletteOf(Id);
  for (unsigned Lane : BitsOf(Colors.lanesOf(Which)))
    for (Span Points : Zone)
      if (!State.forEachHolder(
              Colors.Class->Bank, Lane, Points, [&](PieceId Holder) {
                return Graph.Pieces[Holder].Value == Id || Visit(Holder);
              }))
        return;
}

void Blockers::collect(ValueId Id, ArrayRef<Span> Zone, Color Which,
                       llvm::SmallVectorImpl<PieceId> &Found) const {
  forEach(Id, Zone, Which, [&](PieceId Holder) {
    Found.push_back(Holder);
    return true;
  });
}

void Blockers::collectLane(unsigned BankIndex, unsigned Lane,
                           llvm::SmallVectorImpl<PieceId> &Found) const {
  State.forEachHolder(BankIndex, Lane,
                      {0, readPoint(Graph.Input.positionCount())},
                      [&](PieceId Holder) {
                        Found.push_back(Holder);
                        return true;
                      });
}

Blockers::Estimate Blockers::estimate(ValueId Id, ArrayRef<Span> Zone,
                                      Color Which, Price Limit) {
  ++Scan;
  Estimate Sum;
  forEach(Id, Zone, Which, [&](PieceId Holder) {
    add(Holder, Sum);
    return Sum.Loss < Limit;
  });
  return Sum;
}

Blockers::Estimate Blockers::estimateLane(unsigned BankIndex, unsigned Lane,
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

Price Blockers::spillLoss(PieceId Id) const {
  const Piece &Part = Graph.Pieces[Id];
  bool IsStored = State.placeOf(Id).IsStored;
  if (Part.Web == NoId)
    return Part.MemoryPrice + ReloadInCopies * Part.Weight;
  const Web &Gaps = Graph.Webs[Part.Web];
  return std::min(Gaps.Reloads + (IsStored ? 0 : Gaps.Stores),
                  Part.Weight *
                      (ReloadInCopies + (IsStored ? 0 : StoreInCopies)));
}

/// Forbidden if the value has no other register to go to.
Price Blockers::recolorLoss(ValueId Id) const {
  if (Graph.pieceCount(Id) > MaxMovablePieces ||
      !(State.freeColorsOfValue(Id) & ~State.unsavedColors(Id)))
    return Forbidden;
  Price Loss = RecolorRisk * Graph.Outlines[Id].Weight;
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

void Blockers::add(PieceId Id, Estimate &Sum) {
  const Piece &Part = Graph.Pieces[Id];
  Tally &Owner = OfValue[Part.Value];
  if (Owner.Scan != Scan) {
    Price Whole = Graph.Outlines[Part.Value].SpillPrice;
    Price Recolor = recolorLoss(Part.Value);
    bool Moves = Recolor <= Whole;
    Owner = {Scan, Moves ? 0 : Whole};
    ++Sum.Values;
    Sum.Movable += Moves;
    Sum.Loss += Moves ? Recolor : 0;
  }
  Price Loss = OperandRisk * Part.Weight;
  if (Part.Web != NoId) {
    Tally &Gaps = OfWeb[Part.Web];
    const Web &Prices = Graph.Webs[Part.Web];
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
