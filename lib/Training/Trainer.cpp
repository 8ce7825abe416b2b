// Both networks learn from the allocator's cost, on the states that they reach
// themselves. In each round:
//
// 1. The model colors a sample of functions. A trial changes one choice, lets
//    the model finish, and corrects the result.
// 2. Each pair of tried candidates becomes a preference, weighted by the
//    difference in cost. The color network is fitted to those of recent rounds.
// 3. The model searches, with some mutations chosen at random. Each becomes a
//    preference for or against passing, to which the guide is fitted.
//
// Imitating the heuristic can only match it. Imitating the plans of effort 3,
// or judging trials after the search, makes a poor start for effort 0.
#include "dlhybrid/Training/Trainer.h"

#include "Checkpoint.h"
#include "MutationPractice.h"
#include "Overhead.h"
#include "dlhybrid/Allocator/Allocator.h"
#include "dlhybrid/Model/WeightsFile.h"
#include "dlhybrid/Support/Files.h"
#include "dlhybrid/Torch/Learner.h"
#include "dlhybrid/Torch/TorchScript.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

#include <cmath>

using namespace dlhybrid;
using namespace llvm;

/// Each round learns from its own trials and from those of the rounds before.
constexpr unsigned RememberedRounds = 12;
/// Validation is noisy, so a later round is kept unless it is this much worse.
constexpr double ValidationNoise = 0.002;
constexpr LearningOptions Imitation{/*Passes=*/12, /*Rate=*/1e-2F};
constexpr LearningOptions Practice{/*Passes=*/4, /*Rate=*/5e-3F};
constexpr LearningOptions FirstMutations{/*Passes=*/3, /*Rate=*/1e-2F};
constexpr LearningOptions LaterMutations{/*Passes=*/3, /*Rate=*/2e-3F};
/// The guide runs for about every node, and wider ones gained nothing.
constexpr NetworkShape GuideShape{16, 64, GuideSchema.NodeFeatureCount,
                                  GuideSchema.CandidateFeatureCount};
/// A search is much quicker than a function's trials, so it gets more nodes.
constexpr unsigned GuideNodesPerNode = 3;

static Expected<Network> startingNetwork(const TrainingOptions &Options) {
  if (!Options.FromScratch)
    return readNetwork(Options.Start, ModelRole::Colors);
  return randomNetwork(
      {Options.Width.value_or(32), Options.HeadWidth.value_or(32)},
      Options.Seed);
}

/// Leaves the number of rounds out, so that a run can resume with more.
static uint64_t recipeOf(const TrainingOptions &Options, const DumpSplit &Split,
                         const Network &Start) {
  std::string Text =
      formatv("{0} {1} {2} {3} {4}", Options.Seed, Options.Recurrent,
              Options.NodesPerRound, Options.FromScratch,
              static_cast<int>(Options.FirstTeacher));
  if (!Options.WithGuide)
    Text += " no guide";
  for (const std::vector<Dump> *Part : {&Split.Training, &Split.Validation})
    for (const Dump &Each : *Part)
      Text += formatv("/{0} {1} {2}", Each.Program, Each.Nodes,
                      sys::path::filename(Each.Path));
  return xxh3_64bits(Text + serializeWeights(Start));
}

namespace {

class Trainer {
public:
  Trainer(const TrainingOptions &Options, DumpSplit Split, raw_ostream &Out)
      : Options(Options), Split(std::move(Split)), Out(Out),
        CheckpointPath(Options.Output + ".checkpoint") {}

  Error run(const Network &Start);

private:
  Error begin(const Network &Start);
  Error resume();
  Error imitateTeacher();
  Error exploreDumps();
  void forgetOldExperience();
  Error learnFromMemory();
  Error trainGuide();
  Network study(const Network &Net, std::vector<Lesson> Lessons,
                LearningOptions Manner) const;
  Error finishRound(const Twine &Name);
  Error writeModel();

  /// A generator of its own for each round and each item in it.
  Random diceFor(uint64_t Item) const {
    uint64_t Round =
        Random(Random(Options.Seed).next() + State.RoundsDone).next();
    return Random(Random(Round + Item).next());
  }
  /// For what happens once in a round.
  uint64_t roundSeed() const { return diceFor(-1).next(); }

  const TrainingOptions &Options;
  DumpSplit Split;
  raw_ostream &Out;
  std::string CheckpointPath;
  Overheads Heuristic;
  Checkpoint State;
};

} // namespace

Error Trainer::run(const Network &Start) {
  Out << formatv(
      "{0} functions to train on, {1} to validate on, {2} held out\n",
      Split.Training.size(), Split.Validation.size(), Split.HeldOut.size());
  if (Error Failure =
          measureOverheads(Split.Validation, nullptr).moveInto(Heuristic))
    return Failure;
  State.Recipe = recipeOf(Options, Split, Start);
  if (Error Failure = sys::fs::exists(CheckpointPath) ? resume() : begin(Start))
    return Failure;
  unsigned Rounds = Options.Epochs.value_or(8);
  while (State.RoundsDone < Rounds) {
    ++State.RoundsDone;
    if (Error Failure = exploreDumps())
      return Failure;
    if (Error Failure = learnFromMemory())
      return Failure;
    if (Error Failure = trainGuide())
      return Failure;
    if (Error Failure = finishRound("round " + Twine(State.RoundsDone) + "/" +
                                    Twine(Rounds)))
      return Failure;
  }
  if (Error Failure = writeModel())
    return Failure;
  return printVerdict(Split, State.Best, Out);
}

Error Trainer::begin(const Network &Start) {
  State.Current = withAllFeatures(Start, ColorSchema);
  if (Start.Guide)
    State.Current.Guide =
        std::make_shared<Network>(withAllFeatures(*Start.Guide, GuideSchema));
  State.BestCost = INFINITY;
  if (Options.FromScratch && Options.FirstTeacher != Teacher::None)
    if (Error Failure = imitateTeacher())
      return Failure;
  return finishRound("start");
}

Error Trainer::resume() {
  auto File = readFile(CheckpointPath);
  if (!File)
    return File.takeError();
  Expected<Checkpoint> Saved =
      parseCheckpoint(CheckpointPath, (*File)->getBuffer());
  if (!Saved)
    return createStringError(toString(Saved.takeError()) +
                             "; delete it to start again");
  if (Saved->Recipe != State.Recipe ||
      any_of(Saved->Memory, [&](const Experience &Past) {
        return Past.Dump >= Split.Training.size();
      }))
    return fileError(CheckpointPath, "it is from a run with other dumps or "
                                     "options; delete it to start again");
  State = std::move(*Saved);
  Out << "resuming after round " << State.RoundsDone << '\n';
  return Error::success();
}

Error Trainer::imitateTeacher() {
  std::vector<uint32_t> Drawn =
      drawDumps(Split.Training, Options.NodesPerRound, roundSeed());
  std::vector<Lesson> Lessons(Drawn.size());
  if (Error Failure = forEachProblem(
          Drawn.size(),
          [&](size_t I) -> StringRef { return Split.Training[Drawn[I]].Path; },
          [&](size_t I, const Problem &Input) {
            Lessons[I] = imitate(Input, Split.Training[Drawn[I]].Emphasis,
                                 Options.FirstTeacher, diceFor(I));
          },
          "imitating"))
    return Failure;
  State.Current = study(State.Current, std::move(Lessons), Imitation);
  return Error::success();
}

Error Trainer::exploreDumps() {
  size_t First = State.Memory.size();
  for (uint32_t Index :
       drawDumps(Split.Training, Options.NodesPerRound, roundSeed()))
    State.Memory.emplace_back().Dump = Index;
  MutableArrayRef<Experience> New = MutableArrayRef(State.Memory).slice(First);
  Error Outcome = forEachProblem(
      New.size(),
      [&](size_t I) -> StringRef { return Split.Training[New[I].Dump].Path; },
      [&](size_t I, const Problem &Input) {
        explore(Input, Split.Training[New[I].Dump].Emphasis, State.Current,
                diceFor(I), New[I]);
      },
      "round " + std::to_string(State.RoundsDone));
  forgetOldExperience();
  return Outcome;
}

void Trainer::forgetOldExperience() {
  int64_t Room = int64_t{RememberedRounds} * Options.NodesPerRound;
  auto Oldest = State.Memory.end();
  while (Oldest != State.Memory.begin() && Room > 0)
    Room -= (--Oldest)->Choices.size();
  State.Memory.erase(State.Memory.begin(), Oldest);
}

Error Trainer::learnFromMemory() {
  ArrayRef<Experience> Memory = State.Memory;
  std::vector<Lesson> Lessons(Memory.size());
  if (Error Failure = forEachProblem(
          Memory.size(),
          [&](size_t I) -> StringRef {
            return Split.Training[Memory[I].Dump].Path;
          },
          [&](size_t I, const Problem &Input) {
            Lessons[I] = recall(Input, Split.Training[Memory[I].Dump].Emphasis,
                                Memory[I], State.Current, diceFor(-2 - I));
          }))
    return Failure;
  State.Current = study(State.Current, std::move(Lessons), Practice);
  return Error::success();
}

// Mutations are cheap to make again, so none are kept from round to round.
Error Trainer::trainGuide() {
  if (!Options.WithGuide)
    return Error::success();
  std::vector<uint32_t> Drawn = drawDumps(
      Split.ForGuide, uint64_t{GuideNodesPerNode} * Options.NodesPerRound,
      roundSeed());
  std::vector<Lesson> Lessons(Drawn.size());
  if (Error Failure = forEachProblem(
          Drawn.size(),
          [&](size_t I) -> StringRef { return Split.ForGuide[Drawn[I]].Path; },
          [&](size_t I, const Problem &Input) {
            Lessons[I] = practiceMutations(Input, State.Current, diceFor(I));
          }))
    return Failure;
  std::shared_ptr<const Network> &Guide = State.Current.Guide;
  Guide = std::make_shared<Network>(
      Guide ? study(*Guide, std::move(Lessons), LaterMutations)
            : study(randomNetwork(GuideShape, Options.Seed), std::move(Lessons),
                    FirstMutations));
  return Error::success();
}

Network Trainer::study(const Network &Net, std::vector<Lesson> Lessons,
                       LearningOptions Manner) const {
  erase_if(Lessons,
           [](const Lesson &Each) { return Each.Preferences.empty(); });
  Manner.Recurrent = Options.Recurrent;
  Manner.Seed = roundSeed();
  return learn(Net, Lessons, Manner);
}

Error Trainer::finishRound(const Twine &Name) {
  Expected<Overheads> Now = measureOverheads(Split.Validation, &State.Current);
  if (!Now)
    return Now.takeError();
  double Quick = Now->Quick.relativeTo(Heuristic.Quick);
  double Default = Now->Default.relativeTo(Heuristic.Default);
  // Effort 0 varies far more, and is used far less.
  double Blend = (Quick + 3 * Default) / 4;
  bool IsKept = Blend < State.BestCost + ValidationNoise;
  if (IsKept)
    State.Best = State.Current;
  State.BestCost = std::min(State.BestCost, Blend);
  if (Error Failure = writeFile(CheckpointPath, serializeCheckpoint(State)))
    return Failure;
  Out << Name
      << formatv(": validation cost {0:f4} of the heuristic's at effort 0, "
                 "{1:f4} at effort {2}{3}\n",
                 Quick, Default, DefaultEffort, IsKept ? "" : " (not kept)");
  Out.flush();
  return Error::success();
}

Error Trainer::writeModel() {
  StringRef Stem = Options.Output;
  Stem.consume_back(".pt");
  std::string WeightsPath = (Stem + ".weights").str();
  if (Error Failure = writeTorchScript(State.Best, Options.Output))
    return Failure;
  if (Error Failure = writeFile(WeightsPath, serializeWeights(State.Best)))
    return Failure;
  std::remove(CheckpointPath.c_str());
  Out << "wrote " << Options.Output << ", and " << WeightsPath
      << " for the fast kernel\n";
  return Error::success();
}

Error dlhybrid::trainAllocatorModel(const TrainingOptions &Options,
                                    raw_ostream &Out) {
  Expected<Network> Start = startingNetwork(Options);
  if (!Start)
    return Start.takeError();
  if (!Options.WithGuide)
    Start->Guide = nullptr;
  Expected<DumpSplit> Split = splitDumps(Options.Programs, Options.Validation);
  if (!Split)
    return Split.takeError();
  return Trainer(Options, std::move(*Split), Out).run(*Start);
}
