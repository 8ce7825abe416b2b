#include "dlhybrid/Frequency/Frequencies.h"

#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"

using namespace dlhybrid;
using namespace llvm;

/// About e to the power of X, which is not positive. The C library's function
/// differs between hosts. NaN gives the least result.
static float exponential(float X) {
  constexpr unsigned Squarings = 10;
  float Power = 1 + (X > -16 ? X : -16) / (1U << Squarings);
  for (unsigned I = 0; I < Squarings; ++I)
    Power *= Power;
  return Power;
}

static void normalize(MutableArrayRef<float> Shares) {
  float Sum = 0;
  for (float Each : Shares)
    Sum += Each;
  for (float &Each : Shares)
    Each /= Sum;
}

ArrayRef<float> BranchPredictor::predict(const Branch &Next) {
  if (Seen++ % BranchScorer::Window == 0)
    Scorer.reset();
  Probabilities.resize(Next.Edges.size());
  Scorer.score(Next.Features, Next.Edges.data(), Next.Edges.size(),
               Probabilities.data());
  float Highest = *max_element(Probabilities);
  for (float &Each : Probabilities)
    Each = exponential(std::min(Each - Highest, 0.0F));
  normalize(Probabilities);
  return Probabilities;
}

/// LLVM keeps each new number, and each new list of them, until it exits.
static uint32_t roundOff(uint32_t Weight) {
  constexpr unsigned BitsKept = 7;
  uint32_t Unit = std::max(bit_floor(Weight) >> (BitsKept - 1), 1U);
  return (Weight + Unit / 2) / Unit * Unit;
}

static void setWeights(const Branch &Next, ArrayRef<float> Predicted) {
  // No guess is certain, and a wrong one must stay cheap.
  constexpr float Doubt = 1.0F / 256;
  constexpr float Total = 1U << 24;
  SmallVector<float, 2> Shares;
  float Free = 0;
  for (auto [Guess, Ceiling] : zip(Predicted, Next.Ceilings)) {
    Shares.push_back(Guess + Doubt / Predicted.size());
    Free += Ceiling == 1 ? Shares.back() : 0;
  }
  for (auto [Share, Ceiling] : zip(Shares, Next.Ceilings))
    if (Ceiling < 1 && Free > 0)
      Share = std::min(Share, Ceiling * Free);
  normalize(Shares);
  SmallVector<unsigned, 2> Cases(Shares.size());
  for (unsigned Edge : Next.EdgeOfSuccessor)
    ++Cases[Edge];
  SmallVector<uint32_t, 2> Weights;
  for (unsigned Edge : Next.EdgeOfSuccessor)
    Weights.push_back(roundOff(
        1 + static_cast<uint32_t>(Total * Shares[Edge] / Cases[Edge])));
  Next.Terminator->setMetadata(
      LLVMContext::MD_prof,
      MDBuilder(Next.Terminator->getContext()).createBranchWeights(Weights));
}

void dlhybrid::predictFrequencies(
    Module &Unit, BranchScorer &Scorer,
    function_ref<bool(const Function &)> IsWanted) {
  std::optional<BranchReader> Reader;
  for (Function &F : Unit) {
    if (F.isDeclaration() || F.hasProfileData() || F.hasOptSize() ||
        F.hasOptNone() || !IsWanted(F))
      continue;
    if (!Reader)
      Reader.emplace(Unit);
    BranchPredictor Predictor(Scorer);
    Reader->read(F, [&](const Branch &Next) {
      ArrayRef<float> Predicted = Predictor.predict(Next);
      if (!Next.Terminator->hasMetadata(LLVMContext::MD_prof))
        setWeights(Next, Predicted);
    });
  }
}
