#include "dlhybrid/Torch/Learner.h"

#include "Trainable.h"
#include "dlhybrid/Support/Progress.h"
#include "dlhybrid/Support/Random.h"

#include <ATen/Parallel.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/zeros.h>

#include <numeric>

using namespace dlhybrid;

namespace {

constexpr int64_t Tracks = 48;
constexpr int64_t Rows = Tracks * BranchScorer::Window;
// The programs are soon learnt by heart. These prevent that, and so does
// dropping half of the head's units.
constexpr float Dropout = 0.2F, Decay = 0.5F, DropoutOfLSTM = 0.5F;

/// Lessons side by side. Row Time * Tracks + Track is one branch.
struct BranchBatch {
  std::vector<BranchFeatures> Branches = std::vector<BranchFeatures>(Rows);
  /// For each branch that ran.
  std::vector<int64_t> RowOf;
  std::vector<float> Weights;
  /// 0 where the head must do without the LSTM, which learns by heart soonest.
  std::vector<float> HearsLSTM;
  /// 0 or 2 for each unit of the head.
  std::vector<float> UnitScales;
  /// For each of their edges. A mass is a weight times a share.
  std::vector<EdgeFeatures> Edges;
  std::vector<int64_t> BranchOf;
  std::vector<float> Masses;
};

/// Draws heavy lessons more often, and lightens them to match.
class BatchSource {
public:
  BatchSource(llvm::ArrayRef<BranchLesson> Lessons, unsigned Units,
              uint64_t Seed)
      : Lessons(Lessons), Units(Units), Dice(Seed) {
    for (const BranchLesson &Each : Lessons)
      Ends.push_back((Ends.empty() ? 0 : Ends.back()) + Each.weight());
  }

  BranchBatch next() {
    BranchBatch Batch;
    for (int64_t Track = 0; Track < Tracks; ++Track)
      add(Lessons[llvm::lower_bound(Ends, Dice.fraction() * Ends.back()) -
                  Ends.begin()],
          Track, Batch);
    Batch.UnitScales.resize(Batch.RowOf.size() * Units);
    drawScales(Batch.UnitScales, 0.5F);
    return Batch;
  }

private:
  /// Gives 0 to a share of them, and keeps the mean at 1.
  void drawScales(llvm::MutableArrayRef<float> Scales, float Share) {
    uint64_t Bytes = 0;
    for (size_t I = 0; I < Scales.size(); ++I) {
      Bytes = I % 8 ? Bytes >> 8 : Dice.next();
      Scales[I] =
          static_cast<float>((Bytes & 255) >= 256 * Share) / (1 - Share);
    }
  }

  template <typename Features>
  static Features scaled(Features Each, const Features &Scales) {
    for (size_t I = 0; I < Each.size(); ++I)
      Each[I] *= Scales[I];
    return Each;
  }

  // All edges of a branch lose the same features, or the loss itself would tell
  // them apart.
  void add(const BranchLesson &Lesson, int64_t Track, BranchBatch &Batch) {
    float Scale = 1 / (Lesson.weight() * Tracks);
    for (size_t Time = 0; Time < Lesson.Branches.size(); ++Time) {
      int64_t Row = Time * Tracks + Track;
      drawScales(Batch.Branches[Row], Dropout);
      Batch.Branches[Row] = scaled(Lesson.Branches[Time], Batch.Branches[Row]);
      const BranchLesson::Outcome &Seen = Lesson.Outcomes[Time];
      if (Seen.Weight == 0)
        continue;
      EdgeFeatures Scales;
      drawScales(Scales, Dropout);
      for (auto [Edge, Share] : llvm::zip(Seen.Edges, Seen.Shares)) {
        Batch.Edges.push_back(scaled(Edge, Scales));
        Batch.BranchOf.push_back(Batch.RowOf.size());
        Batch.Masses.push_back(Scale * Seen.Weight * Share);
      }
      Batch.RowOf.push_back(Row);
      Batch.HearsLSTM.push_back(Dice.fraction() < DropoutOfLSTM ? 0 : 1);
      Batch.Weights.push_back(Scale * Seen.Weight);
    }
  }

  llvm::ArrayRef<BranchLesson> Lessons;
  unsigned Units;
  Random Dice;
  std::vector<double> Ends;
};

/// A batch's arrays as tensors.
struct BatchView {
  explicit BatchView(const BranchBatch &Batch)
      : Batch(Batch), Count(Batch.RowOf.size()), EdgeCount(Batch.Edges.size()) {
  }

  Tensor crossEntropy(const Tensor &ScoreOfEachEdge) const {
    Tensor Scores = ScoreOfEachEdge.flatten().clamp(-60, 60);
    Tensor Sums = at::zeros({Count}).index_add(0, BranchOf, Scores.exp());
    return Sums.log().dot(viewOf(Batch.Weights, {Count})) -
           Scores.dot(viewOf(Batch.Masses, {EdgeCount}));
  }

  const BranchBatch &Batch;
  int64_t Count, EdgeCount;
  Tensor Nodes = viewOf(Batch.Branches, {Rows, BranchSchema.NodeFeatureCount});
  Tensor Ran = viewOf(Batch.RowOf, {Count}, at::kLong);
  Tensor BranchOf = viewOf(Batch.BranchOf, {EdgeCount}, at::kLong);
  Tensor Edges =
      viewOf(Batch.Edges, {EdgeCount, BranchSchema.CandidateFeatureCount});
};

/// LossOf takes a BatchView.
template <typename Loss>
void fit(Tensor &Weights, llvm::ArrayRef<BranchLesson> Lessons, unsigned Units,
         const LearningOptions &Options, Loss LossOf) {
  // The matrices are too small to share out, and one thread is reproducible.
  at::set_num_threads(1);
  size_t Updates = std::ceil(Options.Passes * Lessons.size() / Tracks);
  Adam Optimizer(Weights);
  BatchSource Source(Lessons, Units, Options.Seed);
  Progress Done("Training", Updates);
  for (size_t Update = 0; Update < Updates; ++Update, Done.advance()) {
    float Rate = Options.Rate * rateAt(1.0F * Update / Updates);
    BranchBatch Batch = Source.next();
    LossOf(BatchView(Batch)).backward();
    Optimizer.descend(Rate);
    c10::NoGradGuard NoGradients;
    Weights.mul_(1 - Rate * Decay);
  }
}

class BranchNetwork : public TrainableNetwork {
public:
  using TrainableNetwork::TrainableNetwork;

  Tensor loss(const BatchView &View) const {
    const BranchBatch &Batch = View.Batch;
    Tensor Context =
        at::addmm(matrix(Parameter::ContextBias),
                  at::cat({View.Nodes.index_select(0, View.Ran),
                           runLSTM(View.Nodes).index_select(0, View.Ran) *
                               viewOf(Batch.HearsLSTM, {View.Count, 1})},
                          1),
                  matrix(Parameter::Context));
    Tensor Head = at::addmm(Context.index_select(0, View.BranchOf), View.Edges,
                            matrix(Parameter::Candidate));
    Tensor Scales = viewOf(Batch.UnitScales, {View.Count, Shape.HeadWidth});
    return View.crossEntropy(
        finishHead(Head * Scales.index_select(0, View.BranchOf), View.Edges));
  }

private:
  Tensor runLSTM(const Tensor &Nodes) const {
    Tensor Gates = matrix(Parameter::Gates);
    Tensor Recurrent = Gates.narrow(0, Shape.NodeInputs, Shape.Width);
    Tensor Output = at::zeros({Tracks, Shape.Width}), Cell = Output;
    std::vector<Tensor> Outputs;
    for (const Tensor &FromNodes :
         at::addmm(matrix(Parameter::GateBias), Nodes,
                   Gates.narrow(0, 0, Shape.NodeInputs))
             .chunk(BranchScorer::Window)) {
      Output = advance(at::addmm(FromNodes, Output, Recurrent), Cell);
      Outputs.push_back(Output);
    }
    return at::cat(Outputs);
  }
};

class Logistic final : public BranchScorer {
public:
  /// A row for each branch feature, and a last one for the edge alone.
  explicit Logistic(const Tensor &Trained)
      : Weights(Trained.data_ptr<float>(),
                Trained.data_ptr<float>() + Trained.numel()) {}

  void reset() override {}
  void score(const BranchFeatures &Branch, const EdgeFeatures *Edges,
             unsigned Count, float *Scores) override {
    EdgeFeatures Factors{};
    for (size_t Row = 0; Row <= Branch.size(); ++Row)
      for (size_t I = 0; I < Factors.size(); ++I)
        Factors[I] += (Row < Branch.size() ? Branch[Row] : 1) *
                      Weights[Row * Factors.size() + I];
    for (unsigned I = 0; I < Count; ++I)
      Scores[I] = std::inner_product(Factors.begin(), Factors.end(),
                                     Edges[I].begin(), 0.0F);
  }

private:
  std::vector<float> Weights;
};

} // namespace

Network dlhybrid::learnBranches(const Network &Start,
                                llvm::ArrayRef<BranchLesson> Lessons,
                                const LearningOptions &Options) {
  Network Whole = withAllFeatures(Start, BranchSchema);
  BranchNetwork Net(Whole);
  fit(Net.Weights, Lessons, Whole.Shape.HeadWidth, Options,
      [&](const BatchView &View) {
        if (!Options.Recurrent)
          Net.forgetEarlierNodes();
        return Net.loss(View);
      });
  if (!Options.Recurrent)
    Net.forgetEarlierNodes();
  return {Whole.Shape, Net.exported()};
}

std::unique_ptr<BranchScorer>
dlhybrid::learnLogistic(llvm::ArrayRef<BranchLesson> Lessons,
                        const LearningOptions &Options) {
  constexpr int64_t Inputs = BranchSchema.NodeFeatureCount;
  Tensor Weights = at::zeros({Inputs + 1, BranchSchema.CandidateFeatureCount});
  Weights.requires_grad_();
  fit(Weights, Lessons, 0, Options, [&](const BatchView &View) {
    Tensor Factors =
        at::addmm(Weights[Inputs], View.Nodes.index_select(0, View.Ran),
                  Weights.narrow(0, 0, Inputs));
    return View.crossEntropy(
        (Factors.index_select(0, View.BranchOf) * View.Edges).sum(1));
  });
  return std::make_unique<Logistic>(Weights);
}
