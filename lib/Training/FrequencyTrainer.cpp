#include "ProfiledProgram.h"
#include "dlhybrid/Training/Trainer.h"

#include "dlhybrid/Frequency/Frequencies.h"
#include "dlhybrid/Model/Kernel.h"
#include "dlhybrid/Model/WeightsFile.h"
#include "dlhybrid/Support/Files.h"
#include "dlhybrid/Torch/Learner.h"
#include "dlhybrid/Torch/TorchScript.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <cmath>

using namespace dlhybrid;
using namespace llvm;

namespace {

using Lessons = std::vector<BranchLesson>;

struct Course {
  Lessons Training;
  std::vector<std::pair<std::string, Lessons>> Exams;
};

Expected<std::vector<std::string>> listModules(const std::string &Program) {
  if (!sys::fs::is_directory(Program))
    return std::vector{Program};
  std::vector<std::string> Paths;
  std::error_code Cause;
  for (sys::fs::recursive_directory_iterator Entry(Program, Cause), End;
       Entry != End && !Cause; Entry.increment(Cause))
    if (is_contained({".bc", ".ll"}, sys::path::extension(Entry->path())))
      Paths.push_back(Entry->path());
  if (Cause)
    return fileError(Program, Cause.message());
  sort(Paths);
  return Paths;
}

Expected<std::vector<FunctionLessons>> readProgram(const std::string &Program,
                                                   StringRef Profile) {
  auto Paths = listModules(Program);
  if (!Paths)
    return Paths.takeError();
  std::vector<FunctionLessons> Functions;
  // Every module with a copy of an inline function gets the counts of all.
  StringSet<> Shared;
  for (const std::string &Path : *Paths) {
    auto More = readProfiledProgram(Path, Profile);
    if (!More)
      return More.takeError();
    for (FunctionLessons &Each : *More)
      if (Each.SharedName.empty() || Shared.insert(Each.SharedName).second)
        Functions.push_back(std::move(Each));
  }
  if (Functions.empty())
    return fileError(
        Program, "it has no bitcode with a branch that ran. For a profile from "
                 "-fprofile-generate, compile it with -fprofile-use");
  return Functions;
}

/// So that no program dominates, its weight grows more slowly than its size,
/// and not at all with how long it ran.
void addProgram(Lessons Program, Lessons &All) {
  double Sum = 0;
  for (const BranchLesson &Each : Program)
    Sum += Each.weight();
  float Scale = std::pow(Program.size(), 0.75) / Sum;
  for (BranchLesson &Each : Program) {
    for (BranchLesson::Outcome &Seen : Each.Outcomes)
      Seen.Weight *= Scale;
    All.push_back(std::move(Each));
  }
}

Expected<Course> readCourse(const TrainingOptions &Options) {
  constexpr unsigned HeldOutOneIn = 5;
  Course Result;
  for (const std::string &Program : Options.Programs) {
    auto Functions = readProgram(Program, Options.Profile);
    if (!Functions)
      return Functions.takeError();
    Lessons Taught, HeldOut;
    for (auto [Index, Each] : enumerate(*Functions)) {
      bool IsHeldOut = Options.Validation.empty() && Index % HeldOutOneIn == 1;
      append_range(IsHeldOut ? HeldOut : Taught, Each.Lessons);
    }
    addProgram(std::move(Taught), Result.Training);
    if (!HeldOut.empty())
      Result.Exams.emplace_back(Program, std::move(HeldOut));
  }
  for (const std::string &Program : Options.Validation) {
    auto Functions = readProgram(Program, Options.Profile);
    if (!Functions)
      return Functions.takeError();
    Result.Exams.emplace_back(Program, Lessons());
    for (const FunctionLessons &Each : *Functions)
      append_range(Result.Exams.back().second, Each.Lessons);
  }
  return Result;
}

/// The weighted mean of the Kullback-Leibler divergence from the truth, in
/// bits.
double errorOf(BranchScorer &Scorer, const Lessons &Exam) {
  double Sum = 0, Weight = 0;
  for (const BranchLesson &Lesson : Exam) {
    BranchPredictor Predictor(Scorer);
    for (auto [Features, Seen] : zip(Lesson.Branches, Lesson.Outcomes)) {
      Branch Next;
      Next.Features = Features;
      Next.Edges = Seen.Edges;
      Next.Edges.resize(std::max<size_t>(Next.Edges.size(), 1));
      for (auto [Share, Guess] : zip(Seen.Shares, Predictor.predict(Next)))
        Sum += Share > 0 ? Seen.Weight * Share * std::log2(Share / Guess) : 0;
      Weight += Seen.Weight;
    }
  }
  return Sum / Weight;
}

void judge(const Network &Before, const Network &After, const Course &Material,
           const LearningOptions &Learning, raw_ostream &Report) {
  if (Material.Exams.empty()) {
    Report << "No function could be held out, so the model was not judged.\n";
    return;
  }
  // It has few weights, so it needs less time and a smaller step.
  LearningOptions Plain{Learning.Passes / 4, 2e-3F, false, Learning.Seed};
  std::array Scorers{
      createBranchRules(), learnLogistic(Material.Training, Plain),
      createKernelBranchScorer(Before.Shape, Before.Weights.data()),
      createKernelBranchScorer(After.Shape, After.Weights.data())};
  std::array<double, 4> Mean{};
  Report << "Error in bits per branch, on code that was not trained on:\n   "
            "rules logistic  before    after\n";
  for (const auto &[Name, Exam] : Material.Exams) {
    for (auto [Scorer, Sum] : zip(Scorers, Mean)) {
      double Bits = errorOf(*Scorer, Exam);
      Sum += Bits / Material.Exams.size();
      Report << formatv("{0,8:f3} ", Bits);
    }
    Report << ' ' << Name << '\n';
  }
  Report
      << formatv("{0,8:f3} {1,8:f3} {2,8:f3} {3,8:f3}  mean\n", Mean[0],
                 Mean[1], Mean[2], Mean[3])
      << (Mean[3] < 0.99 * Mean[2]
              ? "The new model is better than the one before.\n"
              : "The new model is no better than the one before: keep that.\n");
}

} // namespace

Error dlhybrid::trainFrequencyModel(const TrainingOptions &Options,
                                    raw_ostream &Report) {
  SmallString<128> Exported(Options.Output);
  sys::path::replace_extension(Exported, "weights");
  if (Exported == Options.Output)
    return fileError(Options.Output,
                     "the exported weights take this name; end it in .pt");
  Expected<Network> Before = readNetwork(Options.Start, ModelRole::Frequencies);
  if (!Before)
    return Before.takeError();
  Expected<Course> Material = readCourse(Options);
  if (!Material)
    return Material.takeError();

  size_t Ran = 0;
  for (const BranchLesson &Lesson : Material->Training)
    Ran += count_if(Lesson.Outcomes,
                    [](const auto &Seen) { return Seen.Weight > 0; });
  Report << "Learning from " << Ran << " branches that ran.\n";

  NetworkShape Shape{
      Options.Width.value_or(16), Options.HeadWidth.value_or(128),
      BranchSchema.NodeFeatureCount, BranchSchema.CandidateFeatureCount};
  LearningOptions Learning;
  // A trained network is only nudged, so that it keeps what other programs
  // taught.
  Learning.Passes = Options.Epochs.value_or(Options.FromScratch ? 10 : 8);
  Learning.Rate = Options.FromScratch ? 6e-3F : 1e-3F;
  Learning.Recurrent = Options.Recurrent;
  Learning.Seed = Options.Seed;
  Network After = learnBranches(
      Options.FromScratch ? randomNetwork(Shape, Options.Seed) : *Before,
      Material->Training, Learning);
  if (Error Failure =
          writeTorchScript(After, Options.Output, ModelRole::Frequencies))
    return Failure;
  if (Error Failure =
          writeFile(Exported, serializeWeights(After, BranchSchema)))
    return Failure;
  Report << "Wrote " << Options.Output << " and " << Exported << ".\n";
  judge(*Before, After, *Material, Learning, Report);
  return Error::success();
}
