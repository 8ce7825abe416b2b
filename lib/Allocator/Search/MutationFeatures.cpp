#include "Search/MutationFeatures.h"
#include "Prediction/FeatureScales.h"

using namespace dlhybrid;
using llvm::ArrayRef;

static void countUp(uint8_t &Counter) { Counter += Counter < UINT8_MAX; }

MutationEncoder::MutationEncoder(Placer &Work, Price PriceOfWork)
    : State(Work.State), Graph(State.Graph), Query(Work.Query),
      PriceOfWork(PriceOfWork), Histories(Graph.Summaries.size()) {}

float MutationEncoder::againstStake(Price Amount) const {
  return relativeTo(Stake, Amount);
}

void MutationEncoder::rememberMutation(bool Gained) {
  LastGained = Gained;
  if (Gained)
    Failures = 0;
  else
    countUp(Failures);
  if (Subject == NoId)
    return;
  if (Gained)
    Histories[Subject] = {};
  else
    countUp(Histories[Subject].Failures);
}

void MutationEncoder::rememberPass() {
  if (Subject != NoId)
    countUp(Histories[Subject].Passes);
}

void MutationEncoder::begin(unsigned Kind, unsigned BankIndex, Price AtStake) {
  using namespace SpotFeature;
  constexpr float WorkOfFewMutations = 1024;
  this->Stake = std::max(AtStake, 1.0F);
  Subject = NoId;
  NodeFeatures &Out = Encoded.Node = {};
  Out[Kind] = 1;
  Out[SpotFeature::Stake] =
      relativeTo(WorkOfFewMutations * PriceOfWork, this->Stake);
  Out[SpotFeature::LastGained] = std::exchange(this->LastGained, false);
  Out[SpotFeature::Failures] = compress(this->Failures);
  Out[NextSave] = againstStake(State.costOfSaving(BankIndex, 1));
  Out[LastSave] = againstStake(-State.costOfSaving(BankIndex, -1));
  Out[UnsavedLanes] = compress(llvm::popcount(State.unsavedLanes(BankIndex)));
  Encoded.CandidateCount = 0;
  addCandidate({})[MutationFeature::IsPass] = 1;
}

void MutationEncoder::encodeValue(ValueId Id, Cost Regret) {
  using namespace SpotFeature;
  Subject = Id;
  NodeFeatures &Out = Encoded.Node;
  Out[SpotFeature::Regret] = againstStake(Regret);
  Out[ValueCost] = againstStake(State.costOf(Id));
  Out[SpillPrice] = againstStake(Graph.Summaries[Id].SpillPrice);
  Out[ValuePieces] = compress(Graph.pieceCount(Id) / 4.0F);
  Out[ValueFailures] = compress(Histories[Id].Failures);
  Out[ValuePasses] = compress(Histories[Id].Passes);
  Out[IsRematerializable] =
      Graph.Input.Values[Id].Rematerialize != Remat::Never;
}

void MutationEncoder::encodeSpot(PieceId Spot, bool IsCopy, unsigned Attempt,
                                 Cost Regret) {
  const Piece &Part = Graph.Pieces[Spot];
  begin(IsCopy ? SpotFeature::IsCopy : SpotFeature::IsSpill, Part.Bank,
        std::min(blameOf(State, Spot), Regret));
  encodeValue(Part.Value, Regret);
  Encoded.Node[SpotFeature::Attempt] = compress(Attempt);
  Encoded.Node[SpotFeature::IsOddAttempt] = Attempt % 2;
  Encoded.Node[SpotFeature::IsInMemory] = !State.placeOf(Spot).isRegister();
}

void MutationEncoder::encodeZone(ArrayRef<PieceId> Zone) {
  using namespace SpotFeature;
  ColorMask Paid = ~State.unsavedColors(Graph.Pieces[Zone.front()].Value);
  ColorMask Everywhere = Paid;
  Price Blame = 0, Weight = 0, Spills = 0, Copies = 0;
  float Length = 0, Spilled = 0, Full = 0;
  bool Crosses = false;
  for (PieceId Id : Zone) {
    const Piece &Part = Graph.Pieces[Id];
    Place At = State.placeOf(Id);
    ColorMask Free = State.freeColors(Part) & Paid;
    Price Own = blameOf(State, Id);
    Span First = Graph.spansOf(Part).front();
    Blame += Own;
    Weight = std::max(Weight, Part.Weight);
    Crosses |= Part.CrossesClobber;
    Length += First.End - First.Begin;
    Spilled += !At.isRegister();
    Full += !Free;
    Everywhere &= At.isRegister() ? Free | bitAt(At.Where) : Free;
    if (Own <= 0 || !Free)
      continue;
    if (!At.isRegister())
      Spills += Own;
    else if (Free & colorsToJoin(State, Id))
      Copies += Own;
  }
  State.addWork(Zone.size() / 2);
  NodeFeatures &Out = Encoded.Node;
  Out[ZoneBlame] = againstStake(Blame);
  Out[ZoneWeight] = againstStake(Weight);
  Out[ZonePieces] = compress(Zone.size());
  Out[ZoneLength] = compress(Length / 8) / 2;
  Out[CrossesClobber] = Crosses;
  Out[MemoryShare] = Spilled / Zone.size();
  Out[FullShare] = Full / Zone.size();
  Out[FreeColors] = compress(llvm::popcount(Everywhere));
  Out[NeedlessSpills] = againstStake(Spills);
  Out[NeedlessCopies] = againstStake(Copies);
}

CandidateFeatures &
MutationEncoder::addCandidate(InterferenceQuery::Estimate InTheWay) {
  assert(Encoded.CandidateCount < MaxCandidates && "a step has no room");
  CandidateFeatures &Out = Encoded.Candidates[Encoded.CandidateCount++] = {};
  Out[MutationFeature::Loss] = againstStake(InTheWay.Loss);
  Out[MutationFeature::Holders] = compress(InTheWay.Values);
  Out[MutationFeature::MovableHolders] = compress(InTheWay.Movable);
  return Out;
}

void MutationEncoder::addZoneMutation(ArrayRef<PieceId> Zone,
                                      ArrayRef<Span> Spans,
                                      const Proposal &Proposed,
                                      Price NewCopies) {
  using namespace MutationFeature;
  Price Won = 0, AtRisk = 0, Lost = NewCopies, Border = 0;
  for (PieceId Id : Zone) {
    const Piece &Part = Graph.Pieces[Id];
    Place At = State.placeOf(Id);
    if (At.Where == Proposed.Which)
      continue;
    for (LinkId Index : Graph.linksOf(Part))
      if (State.placeOf(Graph.Links[Index].other(Id)).Where == Proposed.Which)
        Border += Part.Weight;
    if (Part.Affinity == NoId)
      continue;
    const Affinity &Copy = Graph.Affinities[Part.Affinity];
    ColorMask Wanted = State.wantedColors(Part);
    if (Wanted & bitAt(Proposed.Which))
      Won += Copy.Copy;
    else if (At.isRegister() && (Wanted & bitAt(At.Where)))
      (Copy.Partner == NoId ? Lost : AtRisk) += Copy.Copy;
  }
  State.addWork(Zone.size() / 4);
  const Piece &First = Graph.Pieces[Zone.front()];
  CandidateFeatures &Out = addCandidate(Proposed.InTheWay);
  Out[IsCalleeSaved] =
      (Graph.classColorsOf(First.Value).lanesOf(Proposed.Which) &
       Graph.Input.Banks[First.Bank].CalleeSaved) != 0;
  Out[CopiesWon] = againstStake(Won);
  Out[CopiesAtRisk] = againstStake(AtRisk);
  Out[CopiesLost] = againstStake(Lost);
  Out[BorderWeight] = againstStake(Border);
  this->Holders.clear();
  Query.collect(First.Value, Spans, Proposed.Which, this->Holders);
  encodeHolders(Zone.size(), Out);
}

void MutationEncoder::encodeHolders(size_t OwnPieces,
                                    CandidateFeatures &Out) const {
  constexpr uint32_t UsualWindow = 24;
  Price Gap = 0, Operand = 0, Copies = 0, Calls = 0, Costs = 0, SpillPrices = 0;
  size_t Pieces = OwnPieces + Holders.size();
  ValueId Last = NoId;
  for (PieceId Id : Holders) {
    const Piece &Part = Graph.Pieces[Id];
    if (std::exchange(Last, Part.Value) != Part.Value) {
      Costs += State.costOf(Part.Value);
      SpillPrices += Graph.Summaries[Part.Value].SpillPrice;
      Pieces += std::min(Graph.pieceCount(Part.Value), UsualWindow);
    }
    bool IsStuck = !(State.freeColors(Part) & ~State.unsavedColors(Part.Value));
    if (IsStuck && Part.needsRegister())
      Operand = std::max(Operand, Part.Weight);
    else if (IsStuck)
      Gap = std::max(Gap, Query.spillLoss(Id));
    Calls += Part.CrossesClobber ? Part.Weight : 0;
    if (Part.Affinity != NoId &&
        (State.wantedColors(Part) & bitAt(State.placeOf(Id).Where)))
      Copies += Graph.Affinities[Part.Affinity].Copy;
  }
  State.addWork(Holders.size() / 2);
  Out[MutationFeature::Size] = compress(Pieces / 8.0F);
  Out[MutationFeature::StuckGapLoss] = againstStake(Gap);
  Out[MutationFeature::StuckOperandWeight] = againstStake(Operand);
  Out[MutationFeature::HolderCopies] = againstStake(Copies);
  Out[MutationFeature::HolderCallWeight] = againstStake(Calls);
  Out[MutationFeature::HolderCosts] = againstStake(Costs);
  Out[MutationFeature::HolderSpillPrices] = againstStake(SpillPrices);
}

const Step &MutationEncoder::encodeSplit(ValueId Id, Cost Regret) {
  begin(SpotFeature::IsSplit, Graph.classColorsOf(Id).Class->Bank, Regret);
  encodeValue(Id, Regret);
  encodeZone(wholeValue(Graph, Id));
  addCandidate({});
  return Encoded;
}

const Step &MutationEncoder::encodeLook(PieceId Spot, unsigned Attempt,
                                        Cost Regret) {
  encodeSpot(Spot, looksAtCopy(State, Spot, Attempt), Attempt, Regret);
  encodeZone(Spot);
  Encoded.Node[SpotFeature::IsLook] = 1;
  ColorMask Wanted =
      State.placeOf(Spot).isRegister() ? colorsToJoin(State, Spot) : 0;
  if (!Wanted) {
    addCandidate({});
    return Encoded;
  }
  const Piece &Part = Graph.Pieces[Spot];
  ArrayRef<Span> Spans = Graph.spansOf(Part);
  Color Which = *BitsOf(Wanted);
  bool AllCanFollow = Graph.Summaries[Part.Value].Allowed & bitAt(Which);
  addZoneMutation(Spot, Spans,
                  {Which, Query.estimate(Part.Value, Spans, Which, Forbidden)},
                  AllCanFollow ? 0 : Part.Weight);
  return Encoded;
}

const Step &MutationEncoder::encodeMend(PieceId Spot, unsigned Attempt,
                                        Cost Regret,
                                        const ZoneMutations &Zones) {
  encodeSpot(Spot, looksAtCopy(State, Spot, Attempt), Attempt, Regret);
  encodeZone(Zones.zone());
  for (const Proposal &Each : Zones.proposals())
    addZoneMutation(Zones.zone(), Zones.zoneSpans(), Each, Zones.newCopies());
  return Encoded;
}

const Step &MutationEncoder::encodeSavingFewer(unsigned BankIndex,
                                               ArrayRef<Proposal> Lanes) {
  begin(SpotFeature::IsSaveFewer, BankIndex, Graph.SavePrice);
  Encoded.Node[SpotFeature::Regret] =
      againstStake(-State.costOfSaving(BankIndex, -2));
  for (const Proposal &Each : Lanes) {
    Holders.clear();
    Query.collectLane(BankIndex, Each.Which, Holders);
    encodeHolders(0, addCandidate(Each.InTheWay));
  }
  return Encoded;
}

// The values that would get the register take the holders' place.
const Step &MutationEncoder::encodeSavingMore(unsigned BankIndex,
                                              ArrayRef<ValueId> Costly,
                                              Cost Regrets) {
  constexpr size_t Costliest = 8;
  begin(SpotFeature::IsSaveMore, BankIndex, Regrets);
  encodeValue(Costly.front(), Regrets);
  encodeZone(wholeValue(Graph, Costly.front()));
  Price Costs = 0, Crossing = 0;
  size_t Pieces = 0;
  for (ValueId Id : Costly.take_front(Costliest)) {
    Pieces += Graph.pieceCount(Id);
    Costs += State.costOf(Id);
    Crossing += Graph.Summaries[Id].CrossesClobber ? State.costOf(Id) : 0;
  }
  CandidateFeatures &Out =
      addCandidate({static_cast<Price>(State.costOfSaving(BankIndex, 2)),
                    static_cast<uint32_t>(Costly.size())});
  Out[MutationFeature::Size] = compress(Pieces / 8.0F);
  Out[MutationFeature::HolderCallWeight] = againstStake(Crossing);
  Out[MutationFeature::HolderCosts] = againstStake(Costs);
  return Encoded;
}
