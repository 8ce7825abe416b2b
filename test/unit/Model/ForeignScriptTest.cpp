// TorchScript modules that dlhybrid-train did not write.
#include "ModelFiles.h"
#include "SampleSteps.h"
#include "dlhybrid/Torch/TorchScript.h"

#include <torch/csrc/jit/api/module.h>

#include <sstream>

using namespace dlhybrid;

namespace {

struct ForeignScript {
  std::string Kind = "scorer";
  int Version = ColorSchema.Version;
  std::string Result = "candidates[:, 0] + state, state + 1";
  const ForeignScript *Guide = nullptr;
  c10::IValue NodeFeatures = {};

  torch::jit::Module module(const char *Name) const {
    torch::jit::Module Module(Name);
    if (!Kind.empty())
      Module.register_attribute("dlhybrid_kind", c10::StringType::get(), Kind);
    Module.register_attribute("dlhybrid_version", c10::IntType::get(), Version);
    if (!NodeFeatures.isNone())
      Module.register_attribute("dlhybrid_node_features", NodeFeatures.type(),
                                NodeFeatures);
    Module.define(
        "def initial_state(self):\n  return 0\n"
        "def forward(self, node, candidates, state: int):\n  return " +
        Result + "\n");
    if (Guide)
      Module.register_module("guide", Guide->module("ForeignGuide"));
    return Module;
  }

  std::string bytes() const {
    std::ostringstream Stream;
    module("Foreign").save(Stream);
    return Stream.str();
  }

  testing::AssertionResult isRefused(const char *Cause) const {
    return failsWith(parseTorchScript("my.pt", bytes()), "my.pt: ", Cause);
  }
};

} // namespace

TEST(ForeignScript, RunsWithAStateOfItsOwnType) {
  auto Script = llvm::cantFail(parseTorchScript("", ForeignScript().bytes()));
  std::vector<Step> Steps = sampleSteps(3);
  auto Foreign = Script->createScorer();
  scoreAll(*Foreign, Steps);
  EXPECT_EQ(scoreAll(*Foreign, Steps)[2][0], Steps[2].Candidates[0][0] + 2);
}

TEST(ForeignScript, GetsAsManyFeaturesAsItStates) {
  ForeignScript Script;
  Script.Result = "candidates[:, 0] * 0 + node.numel(), state";
  auto Seen = [&] {
    auto Loaded = llvm::cantFail(parseTorchScript("", Script.bytes()));
    return scoreAll(*Loaded->createScorer(), sampleSteps(1))[0][0];
  };
  EXPECT_EQ(Seen(), 32);
  Script.NodeFeatures = 7;
  EXPECT_EQ(Seen(), 7);
  Script.NodeFeatures = 1000;
  EXPECT_TRUE(Script.isRefused("reads 1000 node and 16 candidate features"));
  Script.NodeFeatures = "many";
  EXPECT_TRUE(Script.isRefused("not a positive integer"));
}

TEST(ForeignScript, MustSayWhatItIs) {
  EXPECT_TRUE(ForeignScript{""}.isRefused("not a DLHybrid model"));
  EXPECT_TRUE(ForeignScript{"resnet"}.isRefused("unknown kind"));
  EXPECT_TRUE((ForeignScript{"scorer", 99}.isRefused("version 99")));
}

TEST(ForeignScript, MustKeepToTheInterface) {
  for (auto [Result, Cause] : {std::pair("node", "must return (scores, state)"),
                               {"node, state", "one score per candidate"},
                               {"candidates.mm(node), state", "matrix"},
                               {"candidates[:, 0], node", "state"}}) {
    ForeignScript Script;
    Script.Result = Result;
    EXPECT_TRUE(Script.isRefused(Cause)) << Result;
  }
}

TEST(ForeignScript, MayBringAGuideThatKeepsToTheInterface) {
  ForeignScript Script,
      Guide{"guide", GuideSchema.Version, "candidates[:, 1], state"};
  Script.Guide = &Guide;
  auto Loaded = llvm::cantFail(parseTorchScript("", Script.bytes()));
  std::vector<Step> Steps = sampleSteps(1);
  EXPECT_EQ(scoreAll(*Loaded->createGuide(), Steps)[0][0],
            Steps[0].Candidates[0][1]);
  Guide.Result = "node";
  EXPECT_TRUE(Script.isRefused("guide: forward must return"));
  Guide.Version = 99;
  EXPECT_TRUE(Script.isRefused("guide: the model has version 99"));
}

TEST(ForeignScript, IsNoGuideByNameAlone) {
  ForeignScript Script, Member{""};
  Script.Guide = &Member;
  EXPECT_EQ(llvm::cantFail(parseTorchScript("", Script.bytes()))->createGuide(),
            nullptr);
}

TEST(ForeignScript, HasNoWeightsToExport) {
  EXPECT_TRUE(
      failsWith(parseTorchScriptNetwork("my.pt", ForeignScript().bytes()),
                "my.pt: ", "not the network"));
}
