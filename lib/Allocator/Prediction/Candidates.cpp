#include "Prediction/Candidates.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace dlhybrid;

/// Looking further costs more than it finds.
static constexpr uint32_t MaxPartnerPieces = 64;
/// A larger value is better split once all others have their registers.
static constexpr uint32_t MaxPiecesSplitEarly = 150;

void CandidateFinder::Gains::add(ColorMask Wanted, Price Amount) {
  Total += Amount;
  for (Color Each : BitsOf(Wanted))
    OfColor[Each] = of(Each) + Amount;
  Colors |= Wanted;
}

CandidateFinder::CandidateFinder(Placer &Work)
    : Work(Work), State(Work.State), Graph(State.Graph),
      Wishes(Graph.Input.Banks.size(),
             MaskTimeline(readPoint(Graph.Input.positionCount()))) {
  for (ValueId Id = 0; Id < Graph.Summaries.size(); ++Id)
    if (LaneMask Lanes = fixedWishes(Id))
      for (Span Points : Graph.spansOf(Graph.Summaries[Id]))
        Wishes[Graph.classColorsOf(Id).Class->Bank].add(Points, Lanes);
}

LaneMask CandidateFinder::fixedWishes(ValueId Id) const {
  constexpr uint32_t MaxLength = 512;
  LaneMask Lanes = 0;
  if (Graph.Summaries[Id].Length > MaxLength)
    return Lanes;
  for (PieceId Each : Graph.piecesOf(Id)) {
    const Piece &Part = Graph.Pieces[Each];
    if (Part.Affinity != NoId &&
        Graph.Affinities[Part.Affinity].Partner == NoId &&
        (State.wantedColors(Part) & Graph.Summaries[Id].Allowed))
      Lanes |= bitAt(Graph.Affinities[Part.Affinity].PartnerLanes);
  }
  return Lanes;
}

void CandidateFinder::weighCopies(ValueId Id) {
  Now.Colors = Later.Colors = 0;
  Now.Total = Later.Total = 0;
  for (PieceId Each : Graph.piecesOf(Id)) {
    const Piece &Part = Graph.Pieces[Each];
    if (Part.Affinity == NoId)
      continue;
    const Affinity &Copy = Graph.Affinities[Part.Affinity];
    if (State.partnerLane(Copy) != NoId)
      Now.add(State.wantedColors(Part), Copy.Copy);
    else if (!State.placeOf(Copy.Partner).isPlaced())
      weighPartner(Id, Graph.Pieces[Copy.Partner].Value, Copy.Copy);
  }
}

// An unplaced partner can follow only to a color that is free for it, and would
// rather follow to one that its own partners have.
void CandidateFinder::weighPartner(ValueId Id, ValueId Partner, Price Copy) {
  if (Graph.pieceCount(Partner) > MaxPartnerPieces ||
      !Graph.classColorsOf(Id).ColorsAreLanes ||
      !Graph.classColorsOf(Partner).ColorsAreLanes)
    return;
  ColorMask Free = State.freeColorsOfValue(Partner), Wanted = 0;
  for (PieceId Each : Graph.piecesOf(Partner))
    if (Graph.Pieces[Each].Affinity != NoId)
      Wanted |= State.wantedColors(Graph.Pieces[Each]) & Free;
  if (Free)
    Later.add(Wanted ? Wanted : Free, Copy);
}

Color CandidateFinder::bestOf(ColorMask Colors) const {
  ColorMask Quiet = Colors & ~Contested;
  Color Best = *BitsOf(Quiet ? Quiet : Colors);
  auto Gain = [&](Color Which) { return 2 * Now.of(Which) + Later.of(Which); };
  ColorMask Gaining = Colors & (Now.Colors | Later.Colors);
  for (ColorMask Part : {Gaining & ~Contested, Gaining & Contested})
    for (Color Each : BitsOf(Part))
      if (Gain(Each) > Gain(Best))
        Best = Each;
  return Best;
}

Color CandidateFinder::bestColor(ValueId Id, ColorMask Colors) {
  weighCopies(Id);
  Contested = 0;
  return bestOf(Colors);
}

void CandidateFinder::addColor(ValueId Id, Color Which,
                               InterferenceQuery::Estimate InTheWay) {
  const ClassColors &Colors = Graph.classColorsOf(Id);
  unsigned BankIndex = Colors.Class->Bank;
  LaneMask Lanes = Colors.lanesOf(Which);
  unsigned Unsaved = llvm::popcount(Lanes & State.unsavedLanes(BankIndex));
  Candidate &Added = Result.Candidates.emplace_back();
  Added.Where = Which;
  Added.Copies = Now.Total - Now.of(Which);
  Added.LaterCopies = Later.Total - Later.of(Which);
  Added.Saves = Unsaved ? State.costOfSaving(BankIndex, Unsaved) : 0;
  Added.InTheWay = InTheWay;
  Added.IsCalleeSaved = Lanes & Graph.Input.Banks[BankIndex].CalleeSaved;
  Added.IsUnsaved = Unsaved;
  Added.IsContested = Contested & bitAt(Which);
}

void CandidateFinder::addFreeColors(ValueId Id) {
  const ClassColors &Colors = Graph.classColorsOf(Id);
  ColorMask CalleeSaved =
      Colors.colorsTouching(Graph.Input.Banks[Colors.Class->Bank].CalleeSaved);
  ColorMask Unsaved = State.unsavedColors(Id), Left = Result.Free;
  auto AddBest = [&](ColorMask Kind) {
    if (!(Left & Kind))
      return;
    Color Best = bestOf(Left & Kind);
    addColor(Id, Best, {});
    Left &= ~bitAt(Best);
  };
  AddBest(~CalleeSaved);
  AddBest(CalleeSaved & ~Unsaved);
  if (Result.Candidates.empty())
    AddBest(Unsaved);
  AddBest(Now.Colors);
  if (Result.Free & ~CalleeSaved && Result.Candidates.front().IsContested)
    AddBest(~CalleeSaved & ~Contested);
}

// The held color that removes most copies, and the one with the cheapest
// holders. Either makes invalid edges.
void CandidateFinder::addHeldColors(ValueId Id, Price Limit) {
  const ValueSummary &Whole = Graph.Summaries[Id];
  llvm::ArrayRef<Span> Zone = Graph.spansOf(Whole);
  ColorMask Held = Whole.Allowed & ~Result.Free;
  if (Held & Now.Colors) {
    Color Best = bestOf(Held & Now.Colors);
    Held &= ~bitAt(Best);
    InterferenceQuery::Estimate InTheWay =
        Work.Query.estimate(Id, Zone, Best, Limit);
    if (InTheWay.Loss < Limit)
      addColor(Id, Best, InTheWay);
  }
  if (Result.Free & ~State.unsavedColors(Id))
    return;
  Color Cheapest = InMemory;
  InterferenceQuery::Estimate Least{Limit};
  for (Color Each : BitsOf(Held)) {
    InterferenceQuery::Estimate InTheWay =
        Work.Query.estimate(Id, Zone, Each, Least.Loss);
    if (InTheWay.Loss < Least.Loss) {
      Least = InTheWay;
      Cheapest = Each;
    }
  }
  if (Cheapest != InMemory)
    addColor(Id, Cheapest, Least);
}

// The splitter may use the registers that are paid for. Its places are kept,
// since it is the dearest part of a step.
Price CandidateFinder::trySplitting(ValueId Id) {
  Price Estimate = Graph.Summaries[Id].SpillPrice + Now.Total;
  if ((Result.Free & ~State.unsavedColors(Id)) ||
      Graph.pieceCount(Id) > MaxPiecesSplitEarly)
    return Estimate;
  llvm::SaveAndRestore NoSaves(Work.Split.MaySave, false);
  llvm::ArrayRef<Place> Proposal = Work.Split.propose(wholeValue(Graph, Id));
  if (Proposal.empty())
    return Estimate;
  Result.Split.assign(Proposal.begin(), Proposal.end());
  Cost Total = Work.Split.costOf(Proposal);
  if (Graph.Input.Values[Id].Rematerialize != Remat::Never) {
    // The other candidates leave this out.
    for (PieceId Each : Graph.piecesOf(Id))
      Total -= static_cast<Cost>(Graph.Pieces[Each].RegisterPrice);
  } else if (llvm::is_contained(Proposal, Place::memory())) {
    Total += State.totalWithSlots(State.slotCount() + 1) - State.total();
  }
  return static_cast<Price>(Total);
}

const Offer &CandidateFinder::offer(ValueId Id, bool MayDisplace) {
  const ClassColors &Colors = Graph.classColorsOf(Id);
  MaskTimeline &BankWishes = Wishes[Colors.Class->Bank];
  LaneMask Own = fixedWishes(Id), Others = 0;
  for (Span Points : Graph.spansOf(Graph.Summaries[Id])) {
    if (Own)
      BankWishes.remove(Points, Own);
    Others |= BankWishes.unionOver(Points);
  }
  Contested = Colors.colorsTouching(Others);
  weighCopies(Id);

  Result.Candidates.clear();
  Result.Free = State.freeColorsOfValue(Id);
  addFreeColors(Id);
  Candidate Memory;
  Result.Split.clear();
  Memory.Spill = trySplitting(Id);
  Memory.LaterCopies = Later.Total;
  // Holders are worth displacing only if they lose about as little.
  Price Limit = Memory.Spill;
  for (const Candidate &Each : Result.Candidates)
    Limit = std::min(Limit, Each.Copies + std::max(Each.Saves, 0.0F));
  if (MayDisplace && Limit > 0)
    addHeldColors(Id, 2 * Limit);
  if (!Result.Split.empty()) {
    Result.Candidates.push_back(Memory);
    Result.Candidates.back().SplitsNow = true;
  }
  Result.Candidates.push_back(Memory);
  return Result;
}
