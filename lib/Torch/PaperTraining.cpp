#include "dlhybrid/Torch/PaperTraining.h"

#include "PaperNetwork.h"
#include "dlhybrid/Graph/ColorCorrection.h"
#include "dlhybrid/Graph/CorrectionFeedback.h"
#include "dlhybrid/Paper/DataSet.h"
#include "dlhybrid/Support/Progress.h"
#include "dlhybrid/Support/Random.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"

// clip_grad.h uses this header without including it.
#include <torch/types.h>

#include <torch/nn/utils/clip_grad.h>
#include <torch/optim/adamw.h>
#include <torch/serialize/archive.h>

using namespace dlhybrid;
using llvm::ArrayRef;
using llvm::Error;
using llvm::formatv;

constexpr size_t BatchSize = 32;
constexpr size_t HeldOutEvery = 20;
constexpr unsigned CheckpointVersion = 1;

using Batch = std::vector<const LabeledGraph *>;

/// The graphs of a batch have one size, so no step is spent on padding.
static std::vector<Batch> makeBatches(Batch Examples, Random &Dice) {
  auto Draw = [&] { return Dice.next(); };
  llvm::shuffle(Examples.begin(), Examples.end(), Draw);
  std::map<unsigned, Batch> BySize;
  for (const LabeledGraph *Example : Examples)
    BySize[Example->G.nodeCount()].push_back(Example);
  std::vector<Batch> Batches;
  for (const auto &[Size, Alike] : BySize) {
    size_t First = Batches.size();
    size_t Count = llvm::divideCeil(Alike.size(), BatchSize);
    Batches.resize(First + Count);
    for (size_t I = 0; I < Alike.size(); ++I)
      Batches[First + I % Count].push_back(Alike[I]);
  }
  llvm::shuffle(Batches.begin(), Batches.end(), Draw);
  return Batches;
}

static std::vector<const Graph *> graphsOf(const Batch &Examples) {
  std::vector<const Graph *> Graphs;
  for (const LabeledGraph *Example : Examples)
    Graphs.push_back(&Example->G);
  return Graphs;
}

/// The mean cross-entropy against labels numbered by first appearance.
static at::Tensor labelLoss(const at::Tensor &Scores, const Batch &Examples) {
  std::vector<int64_t> Labels;
  for (const LabeledGraph *Example : Examples)
    llvm::append_range(Labels, renumberColors(Example->Colors));
  return at::cross_entropy_loss(Scores.flatten(0, 1), at::tensor(Labels));
}

/// Has the gradient of the mean number of colours after correction.
static at::Tensor feedbackLoss(const at::Tensor &Scores, const Batch &Examples,
                               Random &Dice) {
  at::Tensor Logs = Scores.log_softmax(2);
  std::vector<at::Tensor> Gradients;
  for (size_t I = 0; I < Examples.size(); ++I) {
    at::Tensor Chances = Logs.detach()[I].exp().contiguous();
    Gradients.push_back(at::tensor(estimateColorCountGradient(
        Examples[I]->G, ArrayRef(Chances.data_ptr<float>(), Chances.numel()),
        Dice)));
  }
  return at::cat(Gradients).dot(Logs.flatten()) / Logs.size(0);
}

namespace {

/// Totals over the held-out graphs.
struct Evaluation {
  double Loss = 0;
  uint64_t Nodes = 0, Edges = 0, InvalidEdges = 0;
  uint64_t Before = 0, After = 0, Labels = 0;

  void add(const LabeledGraph &Example, Coloring Colors) {
    Nodes += Example.G.nodeCount();
    Edges += Example.G.edgeCount();
    InvalidEdges += findInvalidEdges(Example.G, Colors).size();
    Before += countColors(Colors);
    correctColoring(Example.G, Colors);
    After += countColors(Colors);
    Labels += countColors(Example.Colors);
  }

  std::string describe() const {
    return formatv("held-out loss {0:f3}, {1:f1}% of edges invalid, colours "
                   "{2} before and {3} after correction ({4} in the labels)",
                   Loss / Nodes,
                   100.0 * InvalidEdges / std::max<uint64_t>(Edges, 1), Before,
                   After, Labels);
  }
};

class Trainer {
public:
  Trainer(const PaperTrainingOptions &Options, ArrayRef<LabeledGraph> Examples,
          uint64_t DataHash)
      : Options(Options), CheckpointPath(Options.Output + ".checkpoint"),
        Network(makePaperNetwork(Options.Widths, Options.Bidirectional,
                                 Options.Seed)),
        Parameters(trainableParameters()), Optimizer(Parameters) {
    Recipe = formatv(
        "version={0} data={1:x} widths={2:$[,]} bidirectional={3} "
        "feedback={4:f4} epochs={5} seed={6}",
        CheckpointVersion, DataHash, llvm::iterator_range(Options.Widths),
        Options.Bidirectional, Options.Feedback, Options.Epochs, Options.Seed);
    for (size_t I = 0; I < Examples.size(); ++I)
      (I % HeldOutEvery ? Training : HeldOut).push_back(&Examples[I]);
  }

  Error run() {
    // Saving at once finds an unwritable folder before the first epoch.
    if (Error Failure = llvm::sys::fs::exists(CheckpointPath)
                            ? loadCheckpoint()
                            : saveCheckpoint())
      return Failure;
    llvm::outs() << "training on " << Training.size() << " graphs, with "
                 << HeldOut.size() << " held out\n";
    while (EpochsDone < Options.Epochs) {
      trainEpoch();
      ++EpochsDone;
      if (Error Failure = saveCheckpoint())
        return Failure;
      llvm::outs() << "epoch " << EpochsDone << ": " << evaluate().describe()
                   << '\n';
    }
    for (at::Tensor &Parameter : Parameters)
      Parameter.set_requires_grad(false);
    if (Error Failure = saveScript(Network, Options.Output))
      return Failure;
    std::remove(CheckpointPath.c_str());
    llvm::outs() << "wrote " << Options.Output << '\n';
    return Error::success();
  }

private:
  std::vector<at::Tensor> trainableParameters() {
    std::vector<at::Tensor> Found;
    for (const at::Tensor &Parameter : Network.parameters())
      Found.push_back(Parameter.set_requires_grad(true));
    return Found;
  }

  /// It falls to zero, and wide layers need a lower one.
  double learningRate(double FractionDone) const {
    double Peak = std::min(0.01, 0.6 / *llvm::max_element(Options.Widths));
    return Peak * std::min(1.0, 2 * (1 - FractionDone));
  }

  void trainEpoch() {
    llvm::outs().flush();
    Random Dice(Random(Options.Seed).next() + EpochsDone);
    std::vector<Batch> Batches = makeBatches(Training, Dice);
    Progress Bar(formatv("epoch {0}/{1}", EpochsDone + 1, Options.Epochs),
                 Batches.size());
    for (size_t I = 0; I < Batches.size(); ++I, Bar.advance()) {
      double Epochs = EpochsDone + static_cast<double>(I) / Batches.size();
      Optimizer.param_groups()[0].options().set_lr(
          learningRate(Epochs / Options.Epochs));
      trainOn(Batches[I], Dice);
    }
  }

  void trainOn(const Batch &Examples, Random &Dice) {
    at::Tensor Scores = scoreColors(Network, graphsOf(Examples));
    at::Tensor Loss = labelLoss(Scores, Examples);
    if (Options.Feedback > 0)
      Loss = Loss + Options.Feedback * feedbackLoss(Scores, Examples, Dice);
    Optimizer.zero_grad();
    Loss.backward();
    torch::nn::utils::clip_grad_norm_(Parameters, 1);
    Optimizer.step();
  }

  Evaluation evaluate() const {
    c10::NoGradGuard NoGradients;
    Evaluation Total;
    Random Dice(0);
    for (const Batch &Examples : makeBatches(HeldOut, Dice)) {
      at::Tensor Scores = scoreColors(Network, graphsOf(Examples));
      Total.Loss += labelLoss(Scores, Examples).item<double>() *
                    Scores.size(0) * Scores.size(1);
      for (size_t I = 0; I < Examples.size(); ++I)
        Total.add(*Examples[I], chooseColors(Scores[I]));
    }
    return Total;
  }

  Error saveCheckpoint() const {
    torch::serialize::OutputArchive Archive;
    Archive.write("recipe", c10::IValue(Recipe));
    Archive.write("epochs_done", c10::IValue(EpochsDone));
    Archive.write("parameters", c10::IValue(Parameters));
    Optimizer.save(Archive);
    std::ostringstream Stream;
    Archive.save_to(Stream);
    return writeFile(CheckpointPath, Stream.str());
  }

  Error loadCheckpoint() {
    auto Buffer = readFile(CheckpointPath);
    if (!Buffer)
      return Buffer.takeError();
    llvm::StringRef Bytes = (*Buffer)->getBuffer();
    if (Error Failure = checkArchive(CheckpointPath, Bytes))
      return Failure;
    return catchTorchErrors(CheckpointPath, [&]() -> Error {
      torch::serialize::InputArchive Archive;
      Archive.load_from(Bytes.data(), Bytes.size());
      auto Read = [&](const char *Key) {
        c10::IValue Value;
        Archive.read(Key, Value);
        return Value;
      };
      std::string Saved = Read("recipe").toStringRef();
      if (Saved != Recipe)
        return fileError(CheckpointPath,
                         "left by a run with other data or options (" + Saved +
                             "); repeat that run, or delete this file");
      c10::NoGradGuard NoGradients;
      std::vector<at::Tensor> Values = Read("parameters").toTensorVector();
      for (size_t I = 0; I < Parameters.size(); ++I)
        Parameters[I].copy_(Values.at(I));
      Optimizer.load(Archive);
      EpochsDone = Read("epochs_done").toInt();
      llvm::outs() << "resuming after epoch " << EpochsDone << '\n';
      return Error::success();
    });
  }

  const PaperTrainingOptions &Options;
  std::string CheckpointPath, Recipe;
  Batch Training, HeldOut;
  torch::jit::Module Network;
  std::vector<at::Tensor> Parameters;
  torch::optim::AdamW Optimizer;
  int64_t EpochsDone = 0;
};

} // namespace

Error dlhybrid::trainPaperModel(const PaperTrainingOptions &Options) {
  if (llvm::sys::fs::is_directory(Options.Output))
    return fileError(Options.Output, "the output is a folder");
  std::vector<LabeledGraph> Examples;
  uint64_t DataHash = 0;
  for (const std::string &Path : Options.DataSets) {
    if (llvm::sys::fs::equivalent(Path, Options.Output))
      return fileError(Path, "the output would overwrite this data set");
    auto File = readFile(Path);
    if (!File)
      return File.takeError();
    auto More = parseDataSet((*File)->getBuffer(), Path);
    if (!More)
      return More.takeError();
    std::move(More->begin(), More->end(), std::back_inserter(Examples));
    DataHash =
        Random(DataHash).next() ^ llvm::xxh3_64bits((*File)->getBuffer());
  }
  if (Examples.size() < 2)
    return fileError(Options.DataSets.front(),
                     "training needs at least 2 graphs, as some are held out");
  return catchTorchErrors(Options.Output, [&] {
    return Trainer(Options, Examples, DataHash).run();
  });
}
