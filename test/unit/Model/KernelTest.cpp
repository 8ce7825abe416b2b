#include "SampleSteps.h"

#include <gtest/gtest.h>

using namespace dlhybrid;

TEST(Kernel, AllPathsGiveTheSameBits) {
  for (KernelPath Path : availableKernelPaths())
    EXPECT_EQ(kernelDigest(Path), kernelDigest(KernelPath::Portable))
        << nameOf(Path);
}

TEST(Kernel, RemembersEarlierNodesUntilReset) {
  Network Net = randomNetwork({}, 1);
  auto Kernel = createKernelScorer(Net);
  std::vector<Step> Twice(2, sampleSteps(1)[0]);
  std::vector<Scores> First = scoreAll(*Kernel, Twice);
  EXPECT_NE(First[0], First[1]);
  EXPECT_EQ(scoreAll(*Kernel, Twice), First);
}

TEST(Kernel, ScoresDoNotDependOnTheOrderOfCandidates) {
  Network Net = randomNetwork({}, 1);
  auto Kernel = createKernelScorer(Net);
  Step Input = sampleSteps(1)[0];
  Input.CandidateCount = MaxCandidates;
  Scores Before = scoreAll(*Kernel, {Input})[0];
  std::swap(Input.Candidates[0], Input.Candidates[5]);
  std::swap(Before[0], Before[5]);
  EXPECT_EQ(scoreAll(*Kernel, {Input})[0], Before);
}

TEST(Kernel, ScoresAnyNumberOfEdgesAlikeOnAllPaths) {
  Network Net = randomNetwork({16, 32, BranchSchema.NodeFeatureCount,
                               BranchSchema.CandidateFeatureCount},
                              1);
  Random Generator(1);
  std::vector<EdgeFeatures> Edges(2 * MaxCandidates + 3);
  for (EdgeFeatures &Edge : Edges)
    for (float &Feature : Edge)
      Feature = Generator.fraction();
  auto Singly = createKernelBranchScorer(Net.Shape, Net.Weights.data(),
                                         KernelPath::Portable);
  std::vector<float> Expected(Edges.size()), Together(Edges.size());
  for (size_t I = 0; I < Edges.size(); ++I) {
    Singly->reset();
    Singly->score({1}, &Edges[I], 1, &Expected[I]);
  }
  for (KernelPath Path : availableKernelPaths()) {
    createKernelBranchScorer(Net.Shape, Net.Weights.data(), Path)
        ->score({1}, Edges.data(), Edges.size(), Together.data());
    EXPECT_EQ(Together, Expected) << nameOf(Path);
  }
}
