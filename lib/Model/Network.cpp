#include "dlhybrid/Model/Network.h"

#include "dlhybrid/Support/Random.h"

#include <algorithm>
#include <cassert>
#include <cmath>

using namespace dlhybrid;

Network dlhybrid::randomNetwork(NetworkShape Shape, uint64_t Seed) {
  Network Result{Shape, std::vector<float>(Shape.weightCount())};
  Random Generator(Seed);
  for (Parameter Which :
       {Parameter::Gates, Parameter::Context, Parameter::Candidate,
        Parameter::Hidden, Parameter::Output, Parameter::Direct}) {
    MatrixSize Size = Shape.sizeOf(Which);
    // This range keeps a signal's variance from layer to layer.
    float Limit = std::sqrt(3.0F / Size.Rows);
    std::generate_n(Result.matrix(Which), Size.elements(),
                    [&] { return (2 * Generator.fraction() - 1) * Limit; });
  }
  // An open forget gate lets gradients reach earlier nodes from the start.
  std::fill_n(Result.matrix(Parameter::GateBias) + Shape.Width, Shape.Width, 1);
  return Result;
}

Network dlhybrid::withAllFeatures(const Network &Net,
                                  const FeatureSchema &Schema) {
  assert(Net.Shape.fits(Schema) && "features can only be appended");
  NetworkShape Shape{Net.Shape.Width, Net.Shape.HeadWidth,
                     Schema.NodeFeatureCount, Schema.CandidateFeatureCount};
  Network Result{Shape, std::vector<float>(Shape.weightCount()), Net.Guide};
  for (unsigned I = 0; I < ParameterCount; ++I) {
    auto Which = static_cast<Parameter>(I);
    MatrixSize Old = Net.Shape.sizeOf(Which);
    // The rows for the LSTM's output come after those for the features.
    bool ReadsLSTM = Which == Parameter::Gates || Which == Parameter::Context;
    size_t Tail = ReadsLSTM ? Shape.Width * Old.Columns : 0;
    size_t Head = Old.elements() - Tail;
    std::copy_n(Net.matrix(Which), Head, Result.matrix(Which));
    std::copy_n(Net.matrix(Which) + Head, Tail,
                Result.matrix(Which) + Shape.sizeOf(Which).elements() - Tail);
  }
  return Result;
}
