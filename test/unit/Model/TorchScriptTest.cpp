#include "dlhybrid/Torch/TorchScript.h"

#include "ModelFiles.h"
#include "SampleSteps.h"
#include "dlhybrid/Model/WeightsFile.h"

#include <thread>

using namespace dlhybrid;
using llvm::cantFail;

static std::unique_ptr<Model> openScript(const std::string &Path) {
  return cantFail(parseTorchScript(Path, contentsOf(Path)));
}

static double agreement(Scorer &First, Scorer &Second) {
  std::vector<Step> Steps = sampleSteps(2000);
  std::vector<Scores> Left = scoreAll(First, Steps);
  std::vector<Scores> Right = scoreAll(Second, Steps);
  double Same = 0;
  for (size_t I = 0; I < Steps.size(); ++I)
    Same +=
        bestCandidate(Steps[I], Left[I]) == bestCandidate(Steps[I], Right[I]);
  return Same / Steps.size();
}

TEST(TorchScript, CommittedWeightsAreThoseOfTheCommittedModule) {
  std::string Path = inSourceTree("models/allocator.pt");
  Network Net = cantFail(parseTorchScriptNetwork(Path, contentsOf(Path)));
  EXPECT_EQ(serializeWeights(Net),
            contentsOf(inSourceTree("models/allocator.weights")));
}

TEST(TorchScript, AgreesWithTheKernelOnTheCommittedModel) {
  auto Script = openScript(inSourceTree("models/allocator.pt"));
  EXPECT_GE(agreement(*Script->createScorer(), *builtinModel().createScorer()),
            0.99);
  EXPECT_GE(agreement(*Script->createGuide(), *builtinModel().createGuide()),
            0.99);
}

TEST(TorchScript, ComputesWhatTheKernelDoesAtOtherWidths) {
  Network Net = randomNetwork({48, 64}, 3);
  std::string Path = testing::TempDir() + "dlhybrid-wide.pt";
  cantFail(writeTorchScript(Net, Path));
  std::vector<Step> Steps = sampleSteps(100);
  auto Expected = scoreAll(*openScript(Path)->createScorer(), Steps);
  auto Actual = scoreAll(*createKernelScorer(Net), Steps);
  std::remove(Path.c_str());
  for (size_t I = 0; I < Steps.size(); ++I)
    for (unsigned Slot = 0; Slot < MaxCandidates; ++Slot)
      ASSERT_NEAR(Actual[I][Slot], Expected[I][Slot], 1e-4);
}

TEST(TorchScript, KeepsEachNetworksCountsOfFeatures) {
  Network Net = networkOfFewerFeatures();
  std::string Path = testing::TempDir() + "dlhybrid-fewer.pt";
  cantFail(writeTorchScript(Net, Path));
  auto Script = openScript(Path);
  Network Read = cantFail(parseTorchScriptNetwork(Path, contentsOf(Path)));
  std::remove(Path.c_str());
  EXPECT_EQ(serializeWeights(Read), serializeWeights(Net));
  EXPECT_GE(agreement(*Script->createScorer(), *createKernelScorer(Net)), 0.99);
  EXPECT_GE(agreement(*Script->createGuide(), *createKernelGuide(Net)), 0.99);
}

TEST(TorchScript, ThreadsMayShareAModel) {
  auto Script = openScript(inSourceTree("models/allocator.pt"));
  std::vector<Step> Steps = sampleSteps(200);
  std::vector<Scores> Other;
  std::thread Thread([&] { Other = scoreAll(*Script->createScorer(), Steps); });
  std::vector<Scores> Own = scoreAll(*Script->createScorer(), Steps);
  Thread.join();
  EXPECT_EQ(Own, Other);
}

TEST(TorchScript, OpensVersion1) {
  auto Script = openScript(inSourceTree("test/unit/Model/Inputs/version1.pt"));
  Network Net = smallGuidedNetwork();
  EXPECT_GE(agreement(*Script->createScorer(), *createKernelScorer(Net)), 0.99);
  EXPECT_EQ(Script->createGuide(), nullptr);
}

TEST(TorchScript, OpensAModelWithAGuide) {
  auto Script = openScript(inSourceTree("test/unit/Model/Inputs/guided.pt"));
  EXPECT_GE(agreement(*Script->createGuide(),
                      *createKernelGuide(smallGuidedNetwork())),
            0.99);
}

TEST(TorchScript, RefusesTruncatedFiles) {
  std::string Bytes = contentsOf(inSourceTree("models/allocator.pt"));
  for (size_t Size : {size_t{4}, Bytes.size() / 2, Bytes.size() - 1})
    EXPECT_TRUE(failsWith(parseTorchScript("my.pt", Bytes.substr(0, Size)),
                          "my.pt: ", "truncated"));
}

TEST(TorchScript, RefusesOverwrittenWeights) {
  std::string Path = inSourceTree("test/unit/Model/Inputs/version1.pt");
  std::string Bytes = contentsOf(Path);
  float Weight = smallGuidedNetwork().Weights.front();
  size_t At = Bytes.find(
      std::string_view(reinterpret_cast<const char *>(&Weight), sizeof Weight));
  ASSERT_NE(At, std::string::npos);
  Bytes[At] ^= 1;
  EXPECT_TRUE(
      failsWith(parseTorchScript("my.pt", Bytes), "my.pt: ", "checksum"));
  EXPECT_TRUE(failsWith(parseTorchScriptNetwork("my.pt", Bytes),
                        "my.pt: ", "checksum"));
}
