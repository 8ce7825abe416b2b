// Seeded inputs for scorers. This file is also built for AArch64, without LLVM.
#ifndef DLHYBRID_TEST_UNIT_MODEL_SAMPLESTEPS_H
#define DLHYBRID_TEST_UNIT_MODEL_SAMPLESTEPS_H

#include "dlhybrid/Model/Kernel.h"
#include "dlhybrid/Support/Random.h"

#include <cstring>

namespace dlhybrid {

inline std::vector<Step> sampleSteps(unsigned Count, float Scale = 1) {
  Random Generator(Count);
  auto Fill = [&](auto &Features) {
    for (float &Feature : Features)
      Feature = Generator.below(3) ? Generator.fraction() * Scale : 0;
  };
  std::vector<Step> Steps(Count);
  for (Step &Input : Steps) {
    Input.CandidateCount = 1 + Generator.below(MaxCandidates);
    Fill(Input.Node);
    for (auto &Candidate : Input.Candidates)
      Fill(Candidate);
  }
  return Steps;
}

/// The scores of one function's steps. Unused scores are zero.
inline std::vector<Scores> scoreAll(Scorer &Model,
                                    const std::vector<Step> &Steps) {
  std::vector<Scores> All(Steps.size());
  Model.reset();
  for (size_t I = 0; I < Steps.size(); ++I)
    Model.score(Steps[I], All[I]);
  return All;
}

/// A hash of every bit that Path computes, over widths that need each size of
/// block, counts of features that fill no vector, and inputs that saturate the
/// gates.
inline uint64_t kernelDigest(KernelPath Path) {
  uint64_t Digest = 0;
  for (NetworkShape Shape :
       {NetworkShape{16, 16}, {32, 32}, {48, 112}, {16, 32, 21, 11}}) {
    Network Net = randomNetwork(Shape, 1);
    auto Kernel = createKernelScorer(Net, Path);
    for (float Scale : {1e-38F, 1.0F, -40.0F})
      for (const Scores &Output : scoreAll(*Kernel, sampleSteps(60, Scale)))
        for (float Score : Output) {
          uint32_t Bits = 0;
          std::memcpy(&Bits, &Score, sizeof Bits);
          Digest = Random(Digest ^ Bits).next();
        }
  }
  return Digest;
}

} // namespace dlhybrid

#endif
