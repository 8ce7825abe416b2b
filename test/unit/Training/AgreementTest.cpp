#include "Walk.h"

#include "../Model/ModelFiles.h"
#include "dlhybrid/Allocator/ProblemFile.h"
#include "dlhybrid/Allocator/Rehearsal.h"
#include "dlhybrid/Torch/TorchScript.h"

using namespace dlhybrid;
using llvm::cantFail;

static Problem realFunction() {
  return cantFail(
      readProblem(inSourceTree("test/unit/Training/Inputs/pressure.dlhp")));
}

static double agreementWith(Scorer &Reference, const RecordingScorer &Own) {
  double Same = 0;
  for (const Decision &Made : Own.Decisions) {
    Scores Output;
    Reference.score(Made.Input, Output);
    Same += bestCandidate(Made.Input, Output) == Made.choice();
  }
  return Same / Own.Decisions.size();
}

TEST(Agreement, KernelAndLibtorchOnARealFunction) {
  auto Predictor = builtinModel().createScorer(),
       Guide = builtinModel().createGuide();
  RecordingScorer Colors(*Predictor), Moves(*Guide);
  AllocatorOptions Options;
  Options.Predictor = &Colors;
  Options.Guide = &Moves;
  allocate(realFunction(), Options);
  ASSERT_GE(Colors.Decisions.size(), 100U);
  ASSERT_GE(Moves.Decisions.size(), 100U);

  std::string Path = inSourceTree("models/allocator.pt");
  auto Script = cantFail(parseTorchScript(Path, contentsOf(Path)));
  EXPECT_GE(agreementWith(*Script->createScorer(), Colors), 0.99);
  EXPECT_GE(agreementWith(*Script->createGuide(), Moves), 0.99);
}

// Training would otherwise lower the cost of some other pipeline.
TEST(Agreement, RehearsalAndAllocator) {
  Problem Input = realFunction();
  Input.CanShrinkWrap = false;
  std::unique_ptr<Scorer> Kernel = builtinModel().createScorer();
  AllocatorOptions Options;
  Options.Predictor = Kernel.get();
  for (Options.Effort = 0; Options.Effort <= DefaultEffort; ++Options.Effort) {
    auto Rehearsed = Rehearsal(Input, false, Options.Effort).run(*Kernel);
    ASSERT_TRUE(Rehearsed);
    EXPECT_EQ(Rehearsed->Total,
              allocate(Input, Options).Statistics.CostAfterCorrection);
  }
}
