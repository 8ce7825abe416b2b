#include "Prediction/Features.h"
#include "Prediction/FeatureScales.h"

#include "llvm/ADT/STLExtras.h"

using namespace dlhybrid;

/// In stakes. A candidate this dear never wins, and more would only make the
/// network extrapolate.
constexpr float PriceLimit = 6;

/// From -1 to 1, and 0 if the two are equal.
static float balance(float First, float Second) {
  return (First - Second) / (First + Second + 1);
}

static Price totalOf(const Candidate &Each) {
  return Each.Copies + Each.LaterCopies + std::max(Each.Saves, 0.0F) +
         std::max(Each.Spill, 0.0F) + Each.InTheWay.Loss;
}

float FeatureEncoder::againstStake(Price Amount) const {
  return relativeTo(Stake, Amount);
}

void FeatureEncoder::weighCandidates(ValueId Id, const Offer &Choices) {
  Price Second = Forbidden;
  Cheapest = Forbidden;
  for (const Candidate &Each : Choices.Candidates) {
    if (Each.SplitsNow)
      continue;
    Second = std::min(Second, std::max(Cheapest, totalOf(Each)));
    Cheapest = std::min(Cheapest, totalOf(Each));
  }
  Stake = std::max({Second < Forbidden ? Second : Cheapest,
                    State.Graph.Summaries[Id].Weight / 4, 1.0F});
}

void FeatureEncoder::encodeCandidates(ValueId Id, const Offer &Choices) {
  using namespace CandidateFeature;
  auto InStakes = [&](Price Amount) {
    return std::clamp(Amount / Stake, -1.0F, PriceLimit);
  };
  assert(Choices.Candidates.size() <= MaxCandidates && "a step has no room");
  Encoded.CandidateCount = Choices.Candidates.size();
  for (auto [Each, Out] :
       llvm::zip_first(Choices.Candidates, Encoded.Candidates)) {
    Out[IsMemory] = Each.Where == InMemory;
    Out[SplitsNow] = Each.SplitsNow;
    Out[IsCalleeSaved] = Each.IsCalleeSaved;
    Out[IsUnsaved] = Each.IsUnsaved;
    Out[IsContested] = Each.IsContested;
    Out[IsHeld] = Each.InTheWay.Values != 0;
    Out[Copies] = InStakes(Each.Copies);
    Out[LaterCopies] = InStakes(Each.LaterCopies);
    Out[Saves] = InStakes(Each.Saves);
    Out[Spill] = InStakes(Each.Spill);
    Out[HolderLoss] = InStakes(Each.InTheWay.Loss);
    Out[Holders] = compress(Each.InTheWay.Values);
    Out[MovableHolders] = compress(Each.InTheWay.Movable);
    Out[Contest] =
        Each.IsContested ? InStakes(State.Graph.Summaries[Id].Weight) : 0;
    Out[LogTotal] = againstStake(totalOf(Each));
    Out[IsCheapest] = totalOf(Each) == Cheapest;
  }
}

void FeatureEncoder::encodeRange(ValueId Id) {
  using namespace NodeFeature;
  const PieceGraph &Graph = State.Graph;
  const ValueSummary &Whole = Graph.Summaries[Id];
  const Value &TheValue = Graph.Input.Values[Id];
  NodeFeatures &Out = Encoded.Node;
  Out[Length] = compress(Whole.Length / 8.0F) / 2;
  Out[Operands] = compress(TheValue.EndOperand - TheValue.FirstOperand);
  Out[Weight] = againstStake(Whole.Weight);
  Out[NodeFeature::SpillPrice] = againstStake(Whole.SpillPrice);
  Out[NodeFeature::Stake] = compress(this->Stake / CostOfFunction * 256);
  Out[CrossesClobber] = Whole.CrossesClobber;
  Out[IsRematerializable] = TheValue.Rematerialize != Remat::Never;
  Out[Progress] = static_cast<float>(Seen++) / Graph.Summaries.size();
  Out[NodesInFunction] =
      compress(std::min<size_t>(Graph.Summaries.size(), 1024) / 16.0F);
}

void FeatureEncoder::encodeRegisters(ValueId Id, const Offer &Choices) {
  using namespace NodeFeature;
  const PieceGraph &Graph = State.Graph;
  unsigned BankIndex = Graph.classColorsOf(Id).Class->Bank;
  LaneMask Unsaved = State.unsavedLanes(BankIndex);
  LaneMask Saved = Graph.Input.Banks[BankIndex].CalleeSaved & ~Unsaved;
  auto Count = [](uint64_t Mask) { return compress(llvm::popcount(Mask)); };
  NodeFeatures &Out = Encoded.Node;
  Out[AllowedColors] = Count(Graph.Summaries[Id].Allowed);
  Out[FreeColors] = Count(Choices.Free);
  Out[FreeSavedColors] =
      Count(Choices.Free & Graph.classColorsOf(Id).colorsTouching(Saved));
  Out[UnsavedLanes] = Count(Unsaved);
  Out[SavedLanes] = Count(Saved);
  Out[Slots] = std::min(State.slotCount(), 2U) / 2.0F;
  Out[NextSave] = againstStake(State.costOfSaving(BankIndex, 1));
  Out[SaveAfterNext] = againstStake(State.costOfSaving(BankIndex, 2));
  Out[SplitPrice] = againstStake(Choices.Candidates.back().Spill);
  Out[CheapestPrice] = Cheapest / this->Stake;
}

void FeatureEncoder::encodeForecast(ValueId Id, const Offer &Choices) {
  using namespace NodeFeature;
  const ValueSummary &Whole = State.Graph.Summaries[Id];
  PressureForecast::View View = Forecast.pass(Id);
  NodeFeatures &Out = Encoded.Node;
  Out[Need] = againstStake(View.Need);
  Out[NeedPerSave] = balance(View.Need, State.Graph.SavePrice);
  Out[Calls] = View.Calls;
  Out[Rivals] = compress(View.Rivals.Values);
  Out[RivalNeed] = againstStake(View.Rivals.Need);
  Out[Sharers] = compress(View.Sharers.Values);
  Out[SharerNeed] = againstStake(View.Sharers.Need);
  Out[RivalsBeyondRegisters] =
      compress(View.Rivals.Values + 1 - llvm::popcount(Choices.Free));
  Out[NearlyFull] = View.Crowding[0];
  Out[Overfull] = View.Crowding[1];
  Out[FarOverfull] = View.Crowding[2];
  Out[NeighborDensity] =
      View.Crowding[1] > 0
          ? balance(View.NeighborDensity, Whole.SpillPrice / Whole.Length)
          : 0;
}

const Step &FeatureEncoder::encode(ValueId Id, const Offer &Choices) {
  weighCandidates(Id, Choices);
  encodeCandidates(Id, Choices);
  encodeRange(Id);
  encodeRegisters(Id, Choices);
  encodeForecast(Id, Choices);
  Encoded.Value = Id;
  Encoded.Stake = Stake / CostOfFunction;
  return Encoded;
}
