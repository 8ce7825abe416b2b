#include "dlhybrid/Model/WeightsFile.h"

#include "ModelFiles.h"
#include "SampleSteps.h"

#include <cmath>

using namespace dlhybrid;
using llvm::cantFail;

static const Network Small = randomNetwork({16, 16, 32, 16}, 1);

static testing::AssertionResult isRefused(const std::string &Bytes,
                                          const char *Cause) {
  return failsWith(parseWeights("my.weights", Bytes), "my.weights: ", Cause);
}

static std::string withByte(size_t Offset, char Value) {
  std::string Bytes = serializeWeights(Small);
  Bytes[Offset] = Value;
  return Bytes;
}

TEST(WeightsFile, RoundTrips) {
  Network Net = randomNetwork({48, 16}, 2);
  Network Read = cantFail(parseWeights("", serializeWeights(Net)));
  EXPECT_EQ(Read.Shape.Width, 48U);
  EXPECT_EQ(Read.Shape.HeadWidth, 16U);
  EXPECT_EQ(Read.Weights, Net.Weights);
  EXPECT_EQ(Read.Guide, nullptr);
}

TEST(WeightsFile, RefusesEveryTruncation) {
  std::string Bytes = serializeWeights(smallGuidedNetwork());
  for (size_t Size = 1; Size < Bytes.size(); ++Size)
    EXPECT_TRUE(isRefused(Bytes.substr(0, Size), "truncated")) << Size;
}

TEST(WeightsFile, NamesTheCause) {
  EXPECT_TRUE(isRefused(withByte(0, 'X'), "not a file of exported weights"));
  EXPECT_TRUE(isRefused(withByte(8, 9), "format version 9"));
  EXPECT_TRUE(isRefused(withByte(12, 9), "feature schema version 9"));
  EXPECT_TRUE(isRefused(withByte(16, 1), "impossible network size"));
  EXPECT_TRUE(isRefused(withByte(17, 1), "reads 288 node and 16 candidate"));
  EXPECT_TRUE(isRefused(withByte(24, 17), "impossible network size"));
  EXPECT_TRUE(isRefused(withByte(31, 1), "impossible network size"));
  EXPECT_TRUE(isRefused(withByte(103, 1), "wrong checksum"));
  EXPECT_TRUE(isRefused(serializeWeights(Small) + "\n", "bytes instead of"));
  Network Diverged = Small;
  Diverged.Weights[7] = NAN;
  EXPECT_TRUE(isRefused(serializeWeights(Diverged), "not a finite number"));
}

TEST(WeightsFile, NamesTheCauseInAGuide) {
  size_t Header = serializeWeights(Small).size() - 4;
  for (auto [Offset, Cause] : {std::pair(0, "the guide has no header"),
                               {12, "feature schema version 9"},
                               {24, "impossible network size"},
                               {103, "wrong checksum"}}) {
    std::string Bytes = serializeWeights(smallGuidedNetwork());
    Bytes[Header + Offset] = 9;
    EXPECT_TRUE(isRefused(Bytes, Cause));
  }
  Network Diverged = Small, Net = Small;
  Diverged.Weights[7] = NAN;
  Net.Guide = std::make_shared<Network>(Diverged);
  EXPECT_TRUE(isRefused(serializeWeights(Net), "not a finite number"));
}

TEST(WeightsFile, OpensVersion2) {
  std::string Path = inSourceTree("test/unit/Model/Inputs/version2.weights");
  Network Read = cantFail(parseWeights(Path, contentsOf(Path)));
  EXPECT_EQ(Read.Weights, Small.Weights);
  ASSERT_NE(Read.Guide, nullptr);
  EXPECT_EQ(Read.Guide->Weights, smallGuidedNetwork().Guide->Weights);
  EXPECT_EQ(serializeWeights(Read), contentsOf(Path));
}

TEST(WeightsFile, OpensVersion1) {
  std::string Path = inSourceTree("test/unit/Model/Inputs/version1.weights");
  EXPECT_EQ(cantFail(parseWeights(Path, contentsOf(Path))).Weights,
            Small.Weights);
}

TEST(WeightsFile, ANetworkOfFewerFeaturesIgnoresTheRest) {
  Network Net =
      cantFail(parseWeights("", serializeWeights(networkOfFewerFeatures())));
  std::vector<Step> Steps = sampleSteps(50);
  for (const auto &[Old, Schema] :
       {std::pair(Net, ColorSchema), {*Net.Guide, GuideSchema}}) {
    std::vector<Step> Others = Steps;
    for (Step &Input : Others) {
      std::fill(Input.Node.begin() + Old.Shape.NodeInputs, Input.Node.end(),
                NAN);
      for (CandidateFeatures &Each : Input.Candidates)
        std::fill(Each.begin() + Old.Shape.CandidateInputs, Each.end(), NAN);
    }
    Network Widened = withAllFeatures(Old, Schema);
    EXPECT_GT(Widened.Weights.size(), Old.Weights.size());
    EXPECT_EQ(scoreAll(*createKernelScorer(Old), Others),
              scoreAll(*createKernelScorer(Widened), Steps));
  }
}

TEST(WeightsFile, HoldsANetworkOfAnotherSchema) {
  constexpr FeatureSchema Other{7, 21, 11};
  std::string Bytes = serializeWeights(networkOfFewerFeatures(), Other);
  EXPECT_EQ(cantFail(parseWeights("", Bytes, Other)).Weights,
            networkOfFewerFeatures().Weights);
  EXPECT_TRUE(isRefused(Bytes, "feature schema version 7"));
  EXPECT_TRUE(failsWith(parseWeights("my", Bytes, {7, 21, 10}),
                        "my: ", "this release has 21 and 10"));
}

TEST(Model, BuiltinIsTheCommittedWeights) {
  std::string Path = inSourceTree("models/allocator.weights");
  EXPECT_EQ(serializeWeights(builtinNetwork()), contentsOf(Path));
  std::vector<Step> Steps = sampleSteps(20);
  EXPECT_EQ(scoreAll(*builtinModel().createScorer(), Steps),
            scoreAll(*cantFail(loadModel(Path))->createScorer(), Steps));
  EXPECT_EQ(scoreAll(*builtinModel().createGuide(), Steps),
            scoreAll(*cantFail(loadModel(Path))->createGuide(), Steps));
  EXPECT_EQ(builtinModel().graphColorer(), nullptr);
}

TEST(Model, RefusesWhatIsNoModel) {
  for (const auto &[Path, Cause] :
       {std::pair(inSourceTree("missing.pt"), "No such file"),
        {inSourceTree("models"), "Is a directory"},
        {inSourceTree("CMakeLists.txt"), "not a model"},
        {"/dev/null", "empty"}})
    EXPECT_TRUE(failsWith(loadModel(Path), Path, Cause));
}
