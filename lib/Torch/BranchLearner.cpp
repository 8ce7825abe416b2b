#include "dlhybrid/Torch/Learner.h"

#include "Trainable.h"
#include "dlhybrid/Support/Progress.h"
#include "dlhybrid/Support/Random.h"

#include <ATen/Parallel.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/zeros.h>

using namespace dlhybrid;

namespace {

constexpr int64_t Tracks = 48;
constexpr int64_t Rows = Tracks * BranchScorer::Window;
// A few dozen programs are soon learnt by heart. These prevent that.
constexpr float Dropout = 0.25F, Decay = 2, DropoutOfLSTM = 0.5F;

/// Lessons side by side. Row Time * Tracks + Track is one branch.
struct BranchBatch {
  std::vector<BranchFeatures> Branches = std::vector<BranchFeatures>(Rows);
  /// For each branch that ran.
  std::vector<int64_t> RowOf;
  std::vector<float> Weights;
  /// 0 where the head must do without the LSTM, which learns by heart soonest.
  std::vector<float> HearsLSTM;
  /// For each of their edges. A mass is a weight times a share.
  std::vector<EdgeFeatures> Edges;
  std::vector<int64_t> BranchOf;
  std::vector<float> Masses;
};

/// Draws heavy lessons more often, and lightens them to match.
class BatchSource {
public:
  BatchSource(llvm::ArrayRef<BranchLesson> Lessons, uint64_t Seed)
      : Lessons(Lessons), Dice(Seed) {
    for (const BranchLesson &Each : Lessons)
      Ends.push_back((Ends.empty() ? 0 : Ends.back()) + Each.weight());
  }

  BranchBatch next() {
    BranchBatch Batch;
    for (int64_t Track = 0; Track < Tracks; ++Track)
      add(Lessons[llvm::lower_bound(Ends, Dice.fraction() * Ends.back()) -
                  Ends.begin()],
          Track, Batch);
    return Batch;
  }

private:
  template <size_t Count>
  static void dropAlike(std::array<float, Count> &Features, uint64_t Dropped) {
    for (size_t I = 0; I < Count; ++I)
      Features[I] *= Dropped >> I % 64 & 1 ? 0 : 1 / (1 - Dropout);
  }

  uint64_t drawDropped() {
    uint64_t Mask = 0;
    for (unsigned I = 0; I < 64; ++I)
      Mask = Mask << 1 | (Dice.fraction() < Dropout);
    return Mask;
  }

  // All edges of a branch lose the same features, or the loss itself would tell
  // them apart.
  void add(const BranchLesson &Lesson, int64_t Track, BranchBatch &Batch) {
    float Scale = 1 / (Lesson.weight() * Tracks);
    for (size_t Time = 0; Time < Lesson.Branches.size(); ++Time) {
      int64_t Row = Time * Tracks + Track;
      dropAlike(Batch.Branches[Row] = Lesson.Branches[Time], drawDropped());
      const BranchLesson::Outcome &Seen = Lesson.Outcomes[Time];
      if (Seen.Weight == 0)
        continue;
      uint64_t Dropped = drawDropped();
      for (auto [Edge, Share] : llvm::zip(Seen.Edges, Seen.Shares)) {
        dropAlike(Batch.Edges.emplace_back(Edge), Dropped);
        Batch.BranchOf.push_back(Batch.RowOf.size());
        Batch.Masses.push_back(Scale * Seen.Weight * Share);
      }
      Batch.RowOf.push_back(Row);
      Batch.HearsLSTM.push_back(Dice.fraction() < DropoutOfLSTM ? 0 : 1);
      Batch.Weights.push_back(Scale * Seen.Weight);
    }
  }

  llvm::ArrayRef<BranchLesson> Lessons;
  Random Dice;
  std::vector<double> Ends;
};

class BranchNetwork : public TrainableNetwork {
public:
  using TrainableNetwork::TrainableNetwork;

  Tensor loss(const BranchBatch &Batch) const {
    int64_t Count = Batch.RowOf.size(), EdgeCount = Batch.Edges.size();
    Tensor Nodes = viewOf(Batch.Branches, {Rows, Shape.NodeInputs});
    Tensor Ran = viewOf(Batch.RowOf, {Count}, at::kLong);
    Tensor BranchOf = viewOf(Batch.BranchOf, {EdgeCount}, at::kLong);
    Tensor Edges = viewOf(Batch.Edges, {EdgeCount, Shape.CandidateInputs});
    Tensor Context =
        at::addmm(matrix(Parameter::ContextBias),
                  at::cat({Nodes.index_select(0, Ran),
                           runLSTM(Nodes).index_select(0, Ran) *
                               viewOf(Batch.HearsLSTM, {Count, 1})},
                          1),
                  matrix(Parameter::Context));
    Tensor Head = at::addmm(Context.index_select(0, BranchOf), Edges,
                            matrix(Parameter::Candidate));
    Tensor Scores = finishHead(Head, Edges).flatten().clamp(-60, 60);
    Tensor Sums = at::zeros({Count}).index_add(0, BranchOf, Scores.exp());
    return Sums.log().dot(viewOf(Batch.Weights, {Count})) -
           Scores.dot(viewOf(Batch.Masses, {EdgeCount}));
  }

  void shrink(float Share) {
    c10::NoGradGuard NoGradients;
    Weights.mul_(1 - Share);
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

} // namespace

Network dlhybrid::learnBranches(const Network &Start,
                                llvm::ArrayRef<BranchLesson> Lessons,
                                const LearningOptions &Options) {
  // The matrices are too small to share out, and one thread is reproducible.
  at::set_num_threads(1);
  size_t Updates = std::ceil(Options.Passes * Lessons.size() / Tracks);
  BranchNetwork Net(withAllFeatures(Start, BranchSchema));
  Adam Optimizer(Net.Weights);
  BatchSource Source(Lessons, Options.Seed);
  Progress Done("Training", Updates);
  for (size_t Update = 0; Update < Updates; ++Update, Done.advance()) {
    if (!Options.Recurrent)
      Net.forgetEarlierNodes();
    float Rate = Options.Rate * rateAt(1.0F * Update / Updates);
    BranchBatch Batch = Source.next();
    Net.loss(Batch).backward();
    Optimizer.descend(Rate);
    Net.shrink(Rate * Decay);
  }
  if (!Options.Recurrent)
    Net.forgetEarlierNodes();
  return {withAllFeatures(Start, BranchSchema).Shape, Net.exported()};
}
