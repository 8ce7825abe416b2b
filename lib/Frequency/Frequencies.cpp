#include "dlhybrid/Frequency/Frequencies.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/bit.h"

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

/// Never zero. Few bits are kept, since the last ones differ between libtorch
/// and the kernel.
static float roundOff(float Share) {
  constexpr unsigned BitsKept = 7;
  constexpr float Total = 1U << 24;
  uint32_t Weight = 1 + static_cast<uint32_t>(Total * Share);
  uint32_t Unit = std::max(bit_floor(Weight) >> (BitsKept - 1), 1U);
  uint32_t Rounded = (Weight + Unit / 2) / Unit * Unit;
  return Rounded / Total;
}

SmallVector<float, 2> dlhybrid::hedge(const Branch &Next,
                                      ArrayRef<float> Predicted) {
  // No guess is certain, and a wrong one must stay cheap.
  constexpr float Doubt = 1.0F / 256;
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
  transform(Shares, Shares.begin(), roundOff);
  return Shares;
}
