// The allocator's network. For each node, with x its features:
//
//   h       = LSTM(x)
//   context = [x, h] Context + ContextBias
//   score   = relu(relu(context + c Candidate) Hidden + HiddenBias) Output
//             + c Direct                      for each candidate's features c
#ifndef DLHYBRID_MODEL_NETWORK_H
#define DLHYBRID_MODEL_NETWORK_H

#include "dlhybrid/Model/Scorer.h"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace dlhybrid {

/// The network's matrices, in the order in which they are stored. Each has a
/// row per input. The columns of Gates are PyTorch's: input, forget, cell and
/// output gate.
enum class Parameter {
  Gates,
  GateBias,
  Context,
  ContextBias,
  Candidate,
  Hidden,
  HiddenBias,
  Output,
  Direct
};
constexpr unsigned ParameterCount = 9;

struct MatrixSize {
  unsigned Rows;
  unsigned Columns;

  constexpr size_t elements() const { return size_t{Rows} * Columns; }
};

struct NetworkShape {
  /// Widths are multiples of this, so that rows are whole vectors.
  static constexpr unsigned WidthUnit = 16;
  static constexpr unsigned MaxWidth = 256;
  static constexpr unsigned MaxInputs = 128;
  static constexpr unsigned HiddenWidth = 16;

  /// The number of LSTM units.
  unsigned Width = 32;
  unsigned HeadWidth = 32;
  /// How many of a Step's features it reads, from the first on.
  unsigned NodeInputs = ColorSchema.NodeFeatureCount;
  unsigned CandidateInputs = ColorSchema.CandidateFeatureCount;

  static constexpr bool isValidWidth(unsigned Units) {
    return Units > 0 && Units <= MaxWidth && Units % WidthUnit == 0;
  }
  constexpr bool isValid() const {
    return isValidWidth(Width) && isValidWidth(HeadWidth) && NodeInputs > 0 &&
           NodeInputs <= MaxInputs && CandidateInputs > 0 &&
           CandidateInputs <= MaxInputs;
  }
  /// Whether the schema has all the features that it reads.
  constexpr bool fits(const FeatureSchema &Schema) const {
    return NodeInputs <= Schema.NodeFeatureCount &&
           CandidateInputs <= Schema.CandidateFeatureCount;
  }

  constexpr MatrixSize sizeOf(Parameter Which) const {
    const MatrixSize Sizes[ParameterCount] = {{NodeInputs + Width, 4 * Width},
                                              {1, 4 * Width},
                                              {NodeInputs + Width, HeadWidth},
                                              {1, HeadWidth},
                                              {CandidateInputs, HeadWidth},
                                              {HeadWidth, HiddenWidth},
                                              {1, HiddenWidth},
                                              {HiddenWidth, 1},
                                              {CandidateInputs, 1}};
    return Sizes[static_cast<unsigned>(Which)];
  }

  constexpr size_t offsetOf(Parameter Which) const {
    size_t Offset = 0;
    for (unsigned I = 0; I < static_cast<unsigned>(Which); ++I)
      Offset += sizeOf(static_cast<Parameter>(I)).elements();
    return Offset;
  }

  constexpr size_t weightCount() const {
    return offsetOf(Parameter::Direct) + sizeOf(Parameter::Direct).elements();
  }
};

struct Network {
  NetworkShape Shape;
  /// All matrices, one after the other.
  std::vector<float> Weights;
  /// A second network that chooses the search's mutations, or null.
  std::shared_ptr<const Network> Guide = nullptr;

  float *matrix(Parameter Which) { return &Weights[Shape.offsetOf(Which)]; }
  const float *matrix(Parameter Which) const {
    return &Weights[Shape.offsetOf(Which)];
  }
};

/// An untrained network.
Network randomNetwork(NetworkShape Shape, uint64_t Seed);

/// A network that gives the same scores, but has a weight of zero to train for
/// each feature of Schema that Net lacks. Net must fit Schema. Its guide stays.
Network withAllFeatures(const Network &Net, const FeatureSchema &Schema);

} // namespace dlhybrid

#endif
