// What the learners of all kernel networks share.
#ifndef DLHYBRID_LIB_TORCH_TRAINABLE_H
#define DLHYBRID_LIB_TORCH_TRAINABLE_H

#include "dlhybrid/Model/Network.h"

#include <ATen/TensorOperators.h>
#include <ATen/core/Tensor.h>
#include <ATen/ops/addcmul.h>
#include <ATen/ops/addmm.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/zeros_like.h>
#include <c10/core/GradMode.h>

#include <cmath>

namespace dlhybrid {

using at::Tensor;

template <typename Element>
Tensor viewOf(const std::vector<Element> &Data, c10::IntArrayRef Sizes,
              at::ScalarType Type = at::kFloat) {
  return at::from_blob(const_cast<Element *>(Data.data()), Sizes, Type);
}

/// The weights of Network.h as one tensor, and the layers that every loss
/// shares.
class TrainableNetwork {
public:
  explicit TrainableNetwork(const Network &Start)
      : Weights(viewOf(Start.Weights, {int64_t(Start.Weights.size())}).clone()),
        Shape(Start.Shape) {
    Weights.requires_grad_();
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

protected:
  NetworkShape Shape;

  Tensor matrix(Parameter Which) const {
    MatrixSize Size = Shape.sizeOf(Which);
    return Weights.narrow(0, Shape.offsetOf(Which), Size.elements())
        .view({Size.Rows, Size.Columns});
  }

  /// Updates the LSTM's cell, and returns its output.
  static Tensor advance(const Tensor &Gates, Tensor &Cell) {
    std::vector<Tensor> Gate = Gates.chunk(4, 1);
    Cell = at::addcmul(Gate[0].sigmoid() * Gate[2].tanh(), Gate[1].sigmoid(),
                       Cell);
    return Gate[3].sigmoid() * Cell.tanh();
  }

  /// Head has a row for each candidate, before its rectifier.
  Tensor finishHead(const Tensor &Head, const Tensor &Candidates) const {
    Tensor Hidden = at::addmm(matrix(Parameter::HiddenBias), Head.relu(),
                              matrix(Parameter::Hidden));
    return at::addmm(Candidates.mm(matrix(Parameter::Direct)), Hidden.relu(),
                     matrix(Parameter::Output));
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

/// A short rise, while Adam learns its scales, and then a straight fall.
inline float rateAt(float Fraction) {
  return std::min(0.1F + 20 * Fraction, 1.0F) * (1 - Fraction);
}

} // namespace dlhybrid

#endif
