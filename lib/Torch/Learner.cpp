#include "dlhybrid/Torch/Learner.h"

#include "LessonStream.h"
#include "Trainable.h"

#include <ATen/Parallel.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/softplus.h>
#include <ATen/ops/zeros.h>

#include <cmath>

using namespace dlhybrid;

namespace {

/// The network of Network.h, over a batch of tracks.
class BatchedNetwork : public TrainableNetwork {
public:
  explicit BatchedNetwork(const Network &Start)
      : TrainableNetwork(Start),
        Output(at::zeros({LessonBatch::Tracks, Shape.Width})), Cell(Output) {}

  /// The summed loss. The LSTM's state goes on to the next batch.
  Tensor loss(const LessonBatch &Batch) {
    int64_t Count = Batch.Places.size();
    Tensor Nodes = viewOf(Batch.Nodes, {LessonBatch::Size, NodeFeatureCount})
                       .narrow(1, 0, Shape.NodeInputs);
    Tensor Seen =
        runLSTM(Nodes, viewOf(Batch.Continues, {LessonBatch::Size, 1}))
            .index_select(0, viewOf(Batch.Places, {Count}, at::kLong));
    Tensor Own =
        Nodes.index_select(0, viewOf(Batch.Places, {Count}, at::kLong));
    Tensor Score =
        runHead(at::cat({Own, Seen}, 1),
                viewOf(Batch.Pairs, {2 * Count, CandidateFeatureCount})
                    .narrow(1, 0, Shape.CandidateInputs));
    Tensor Lead = Score.select(1, 0) - Score.select(1, 1);
    return (at::softplus(Lead) - Lead * viewOf(Batch.FirstWins, {Count}))
        .dot(viewOf(Batch.Weights, {Count}));
  }

private:
  Tensor Output, Cell;

  Tensor runLSTM(const Tensor &Nodes, const Tensor &Continues) {
    Tensor Gates = matrix(Parameter::Gates);
    Tensor Recurrent = Gates.narrow(0, Shape.NodeInputs, Shape.Width);
    std::vector<Tensor> FromNodes =
        at::addmm(matrix(Parameter::GateBias), Nodes,
                  Gates.narrow(0, 0, Shape.NodeInputs))
            .chunk(LessonBatch::Length);
    std::vector<Tensor> Keep = Continues.chunk(LessonBatch::Length);
    Output = Output.detach();
    Cell = Cell.detach();
    std::vector<Tensor> Outputs;
    for (unsigned Time = 0; Time < LessonBatch::Length; ++Time) {
      Cell = Cell * Keep[Time];
      Output = advance(
          at::addmm(FromNodes[Time], Output * Keep[Time], Recurrent), Cell);
      Outputs.push_back(Output);
    }
    return at::cat(Outputs);
  }

  /// Scores two candidates for each row of Inputs.
  Tensor runHead(const Tensor &Inputs, const Tensor &Candidates) const {
    int64_t Count = Inputs.size(0);
    Tensor Context = at::addmm(matrix(Parameter::ContextBias), Inputs,
                               matrix(Parameter::Context));
    Tensor Head = Candidates.mm(matrix(Parameter::Candidate))
                      .view({Count, 2, Shape.HeadWidth}) +
                  Context.unsqueeze(1);
    return finishHead(Head.flatten(0, 1), Candidates).view({Count, 2});
  }
};

} // namespace

Network dlhybrid::learn(const Network &Start, llvm::ArrayRef<Lesson> Lessons,
                        const LearningOptions &Options) {
  if (Lessons.empty())
    return Start;
  // The matrices are too small to share out, and one thread is reproducible.
  at::set_num_threads(1);
  size_t Nodes = 0;
  for (const Lesson &Each : Lessons)
    Nodes += Each.Nodes.size();
  size_t Updates = std::ceil(Options.Passes * Nodes / LessonBatch::Size);

  BatchedNetwork Net(Start);
  Adam Optimizer(Net.Weights);
  LessonStream Stream(Lessons, Options.Seed);
  for (size_t Update = 0; Update < Updates; ++Update) {
    if (!Options.Recurrent)
      Net.forgetEarlierNodes();
    LessonBatch Batch = Stream.next();
    Net.loss(Batch).backward();
    Optimizer.descend(Options.Rate * rateAt(1.0F * Update / Updates));
  }
  if (!Options.Recurrent)
    Net.forgetEarlierNodes();
  return {Start.Shape, Net.exported(), Start.Guide};
}
