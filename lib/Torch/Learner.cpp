#include "dlhybrid/Torch/Learner.h"

#include "LessonStream.h"

#include <ATen/Parallel.h>
#include <ATen/TensorOperators.h>
#include <ATen/core/Tensor.h>
#include <ATen/ops/addcmul.h>
#include <ATen/ops/addmm.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/softplus.h>
#include <ATen/ops/zeros.h>
#include <ATen/ops/zeros_like.h>
#include <c10/core/GradMode.h>

#include <cmath>

using namespace dlhybrid;
using at::Tensor;

template <typename Element>
static Tensor viewOf(const std::vector<Element> &Data, c10::IntArrayRef Sizes,
                     at::ScalarType Type = at::kFloat) {
  return at::from_blob(const_cast<Element *>(Data.data()), Sizes, Type);
}

namespace {

/// The network of Network.h, over a batch of tracks.
class BatchedNetwork {
public:
  explicit BatchedNetwork(const Network &Start)
      : Weights(viewOf(Start.Weights, {int64_t(Start.Weights.size())}).clone()),
        Shape(Start.Shape),
        Output(at::zeros({LessonBatch::Tracks, Shape.Width})), Cell(Output) {
    Weights.requires_grad_();
  }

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

  /// Cuts both ways by which one node reaches the next.
  void forgetEarlierNodes() {
    c10::NoGradGuard NoGradients;
    matrix(Parameter::Gates).narrow(0, Shape.NodeInputs, Shape.Width).zero_();
    matrix(Parameter::Gates).narrow(1, Shape.Width, Shape.Width).zero_();
    matrix(Parameter::GateBias).narrow(1, Shape.Width, Shape.Width).fill_(-20);
  }

  std::vector<float> exported() const {
    const float *First = Weights.data_ptr<float>();
    return {First, First + Weights.numel()};
  }

  Tensor Weights;

private:
  NetworkShape Shape;
  Tensor Output, Cell;

  Tensor matrix(Parameter Which) const {
    MatrixSize Size = Shape.sizeOf(Which);
    return Weights.narrow(0, Shape.offsetOf(Which), Size.elements())
        .view({Size.Rows, Size.Columns});
  }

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
      std::vector<Tensor> Gate =
          at::addmm(FromNodes[Time], Output * Keep[Time], Recurrent)
              .chunk(4, 1);
      Cell = at::addcmul(Gate[0].sigmoid() * Gate[2].tanh(), Gate[1].sigmoid(),
                         Cell * Keep[Time]);
      Output = Gate[3].sigmoid() * Cell.tanh();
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
    Tensor Hidden =
        at::addmm(matrix(Parameter::HiddenBias), Head.relu().flatten(0, 1),
                  matrix(Parameter::Hidden));
    return at::addmm(Candidates.mm(matrix(Parameter::Direct)), Hidden.relu(),
                     matrix(Parameter::Output))
        .view({Count, 2});
  }
};

/// The header of libtorch's own would triple this file's compile time.
class Adam {
public:
  explicit Adam(const Tensor &Weights)
      : Weights(Weights), Mean(at::zeros_like(Weights)), Square(Mean.clone()) {}

  void descend(double Rate) {
    constexpr double MeanDecay = 0.9, SquareDecay = 0.99;
    c10::NoGradGuard NoGradients;
    Tensor &Gradient = Weights.mutable_grad();
    Mean.lerp_(Gradient, 1 - MeanDecay);
    Square.lerp_(Gradient.square(), 1 - SquareDecay);
    ++Steps;
    Rate *= std::sqrt(1 - std::pow(SquareDecay, Steps)) /
            (1 - std::pow(MeanDecay, Steps));
    Weights.addcdiv_(Mean, Square.sqrt() + 1e-8, -Rate);
    Gradient.reset();
  }

private:
  Tensor Weights, Mean, Square;
  unsigned Steps = 0;
};

} // namespace

/// A short rise, while Adam learns its scales, and then a straight fall.
static float rateAt(float Fraction) {
  return std::min(0.1F + 20 * Fraction, 1.0F) * (1 - Fraction);
}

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
