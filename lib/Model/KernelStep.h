// One step of the network, written once for any vector type.
//
// A lane only ever meets IEEE additions, multiplications and divisions, in an
// order that does not depend on the number of lanes. That is why all paths give
// the same bits. The code calls no library function, not even an inline one:
// the linker could pick its AVX2 copy for a CPU without AVX2.
#ifndef DLHYBRID_LIB_MODEL_KERNELSTEP_H
#define DLHYBRID_LIB_MODEL_KERNELSTEP_H

#include "dlhybrid/Model/Network.h"

namespace dlhybrid {

/// The built-in weights are an array of bytes.
using StoredFloat [[gnu::may_alias]] = float;

struct KernelState {
  unsigned Width;
  unsigned HeadWidth;
  unsigned NodeInputs;
  unsigned CandidateInputs;
  /// From one candidate's features to the next one's.
  unsigned CandidateStride;
  const StoredFloat *Matrices[ParameterCount];
  /// The node's features, then the LSTM's output.
  float Inputs[NetworkShape::MaxInputs + NetworkShape::MaxWidth];
  float Cells[NetworkShape::MaxWidth];
};

/// Reads the node's features from State.Inputs.
using KernelFunction = void(KernelState &State, const float *Candidates,
                            unsigned CandidateCount, float *Scores);
KernelFunction stepAVX2;

template <typename Vector> class KernelStep {
public:
  explicit KernelStep(KernelState &State) : State(State) {}

  void run(const float *Candidates, unsigned CandidateCount, float *Scores) {
    advanceLSTM();
    float Context[NetworkShape::MaxWidth];
    affine({State.Inputs, State.NodeInputs + State.Width}, Parameter::Context,
           matrix(Parameter::ContextBias), State.HeadWidth, Context);
    for (; CandidateCount > MaxCandidates; CandidateCount -= MaxCandidates) {
      scoreFew(Context, Candidates, MaxCandidates, Scores);
      Candidates += MaxCandidates * State.CandidateStride;
      Scores += MaxCandidates;
    }
    scoreFew(Context, Candidates, CandidateCount, Scores);
  }

private:
  void scoreFew(const float *Context, const float *Candidates,
                unsigned CandidateCount, float *Scores) const {
    // A layer at a time, so that the CPU overlaps the candidates' sums.
    float Head[MaxCandidates][NetworkShape::MaxWidth];
    for (unsigned I = 0; I < CandidateCount; ++I)
      affine<true>(
          {Candidates + I * State.CandidateStride, State.CandidateInputs},
          Parameter::Candidate, Context, State.HeadWidth, Head[I]);
    float Hidden[MaxCandidates][NetworkShape::HiddenWidth];
    for (unsigned I = 0; I < CandidateCount; ++I)
      affine<true>({Head[I], State.HeadWidth}, Parameter::Hidden,
                   matrix(Parameter::HiddenBias), NetworkShape::HiddenWidth,
                   Hidden[I]);
    for (unsigned I = 0; I < CandidateCount; ++I)
      Scores[I] = dot(Hidden[I], NetworkShape::HiddenWidth, Parameter::Output) +
                  dot(Candidates + I * State.CandidateStride,
                      State.CandidateInputs, Parameter::Direct);
  }

  // NOLINTNEXTLINE(bugprone-sizeof-expression): the portable Vector is a float.
  static constexpr unsigned Lanes = sizeof(Vector) / sizeof(float);
  KernelState &State;

  const StoredFloat *matrix(Parameter Which) const {
    return State.Matrices[static_cast<unsigned>(Which)];
  }

  static Vector load(const StoredFloat *From) {
    Vector Value;
    __builtin_memcpy(&Value, From, sizeof Value);
    return Value;
  }

  static void store(float *To, Vector Value) {
    __builtin_memcpy(To, &Value, sizeof Value);
  }

  static Vector atLeast(Vector X, float Bound) {
    return X > Bound ? X : Vector{} + Bound;
  }

  static Vector atMost(Vector X, float Bound) {
    return X < Bound ? X : Vector{} + Bound;
  }

  /// The [7/6] Pade approximant, up to where it reaches 1. Within 1e-4.
  static Vector tanh(Vector X) {
    X = atMost(atLeast(X, -4.97F), 4.97F);
    Vector Square = X * X;
    return X * (((Square + 378.0F) * Square + 17325.0F) * Square + 135135.0F) /
           (((28.0F * Square + 3150.0F) * Square + 62370.0F) * Square +
            135135.0F);
  }

  static Vector sigmoid(Vector X) { return 0.5F * tanh(0.5F * X) + 0.5F; }

  /// The inputs that are not zero. Most features and rectified units are zero.
  struct Terms {
    Terms(const float *In, unsigned Size) : In(In) {
      for (unsigned Row = 0; Row < Size; ++Row) {
        Rows[Count] = Row;
        Count += In[Row] != 0;
      }
    }

    const float *In;
    unsigned Count = 0;
    uint16_t Rows[NetworkShape::MaxInputs + NetworkShape::MaxWidth];
  };

  /// Computes BlockWidth columns of a product, with all sums in registers.
  template <unsigned BlockWidth, bool Rectify>
  static void affineBlock(const Terms &From, const StoredFloat *Matrix,
                          const StoredFloat *Bias, unsigned Columns,
                          float *Out) {
    constexpr unsigned Count = BlockWidth / Lanes;
    Vector Sums[Count];
#pragma GCC unroll 16
    for (unsigned I = 0; I < Count; ++I)
      Sums[I] = load(Bias + I * Lanes);
    for (unsigned Term = 0; Term < From.Count; ++Term) {
      size_t Row = From.Rows[Term];
#pragma GCC unroll 16
      for (unsigned I = 0; I < Count; ++I)
        Sums[I] += From.In[Row] * load(Matrix + Row * Columns + I * Lanes);
    }
#pragma GCC unroll 16
    for (unsigned I = 0; I < Count; ++I)
      store(Out + I * Lanes, Rectify ? atLeast(Sums[I], 0) : Sums[I]);
  }

  /// Out = From * Which + Bias, in the widest blocks that fit.
  template <bool Rectify = false, unsigned BlockWidth = Lanes == 8 ? 64 : 32>
  void affine(const Terms &From, Parameter Which, const StoredFloat *Bias,
              unsigned Columns, float *Out, unsigned Done = 0) const {
    for (; Done + BlockWidth <= Columns; Done += BlockWidth)
      affineBlock<BlockWidth, Rectify>(From, matrix(Which) + Done, Bias + Done,
                                       Columns, Out + Done);
    if constexpr (BlockWidth > NetworkShape::WidthUnit)
      affine<Rectify, BlockWidth / 2>(From, Which, Bias, Columns, Out, Done);
  }

  /// Keeps eight partial sums, whatever the number of lanes.
  float dot(const float *In, unsigned Size, Parameter Which) const {
    unsigned Whole = Size / 8 * 8;
    float Sums[8];
    for (unsigned Lane = 0; Lane < 8; Lane += Lanes) {
      Vector Sum{};
      for (unsigned I = Lane; I < Whole; I += 8)
        Sum += load(In + I) * load(matrix(Which) + I);
      store(Sums + Lane, Sum);
    }
    for (unsigned I = Whole; I < Size; ++I)
      Sums[I % 8] += In[I] * matrix(Which)[I];
    return ((Sums[0] + Sums[4]) + (Sums[1] + Sums[5])) +
           ((Sums[2] + Sums[6]) + (Sums[3] + Sums[7]));
  }

  void advanceLSTM() {
    unsigned Width = State.Width;
    float Gates[4 * NetworkShape::MaxWidth];
    affine({State.Inputs, State.NodeInputs + Width}, Parameter::Gates,
           matrix(Parameter::GateBias), 4 * Width, Gates);
    for (unsigned Unit = 0; Unit < Width; Unit += Lanes) {
      auto Gate = [&](unsigned I) { return load(Gates + I * Width + Unit); };
      Vector Cell = sigmoid(Gate(1)) * load(State.Cells + Unit) +
                    sigmoid(Gate(0)) * tanh(Gate(2));
      store(State.Cells + Unit, Cell);
      store(State.Inputs + State.NodeInputs + Unit,
            sigmoid(Gate(3)) * tanh(Cell));
    }
  }
};

} // namespace dlhybrid

#endif
