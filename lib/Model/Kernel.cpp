#include "dlhybrid/Model/Kernel.h"

#include "KernelStep.h"

#include <algorithm>
#include <cassert>

#if defined(__aarch64__) && defined(__linux__)
#include <sys/auxv.h>
#endif

using namespace dlhybrid;

template <typename Vector>
static void stepWith(KernelState &State, const float *Candidates,
                     unsigned CandidateCount, float *Scores) {
  KernelStep<Vector>(State).run(Candidates, CandidateCount, Scores);
}

static KernelFunction *functionOf([[maybe_unused]] KernelPath Path) {
#if defined(__x86_64__)
  if (Path == KernelPath::AVX2)
    return stepAVX2;
#elif defined(__aarch64__)
  using FourFloats [[gnu::vector_size(16)]] = float;
  if (Path == KernelPath::NEON)
    return stepWith<FourFloats>;
#endif
  return stepWith<float>;
}

namespace {

class Kernel final : public Scorer, public BranchScorer {
public:
  Kernel(NetworkShape Shape, const void *Weights, KernelPath Path,
         unsigned CandidateStride)
      : Function(functionOf(Path)) {
    assert(Shape.isValid() && Shape.CandidateInputs <= CandidateStride &&
           "the kernel has no room for this network");
    State.Width = Shape.Width;
    State.HeadWidth = Shape.HeadWidth;
    State.NodeInputs = Shape.NodeInputs;
    State.CandidateInputs = Shape.CandidateInputs;
    State.CandidateStride = CandidateStride;
    for (unsigned I = 0; I < ParameterCount; ++I)
      State.Matrices[I] = static_cast<const StoredFloat *>(Weights) +
                          Shape.offsetOf(static_cast<Parameter>(I));
  }

  void reset() override {
    std::fill_n(State.Inputs + State.NodeInputs, State.Width, 0);
    std::fill_n(State.Cells, State.Width, 0);
  }

  void score(const Step &Input, Scores &Output) override {
    step(Input.Node.data(), &Input.Candidates, Input.CandidateCount,
         Output.data());
  }
  void score(const BranchFeatures &Branch, const EdgeFeatures *Edges,
             unsigned EdgeCount, float *Scores) override {
    step(Branch.data(), Edges, EdgeCount, Scores);
  }

private:
  void step(const float *Node, const void *Candidates, unsigned Count,
            float *Scores) {
    std::copy_n(Node, State.NodeInputs, State.Inputs);
    Function(State, static_cast<const float *>(Candidates), Count, Scores);
  }

  KernelFunction *Function;
  KernelState State{};
};

} // namespace

const char *dlhybrid::nameOf(KernelPath Path) {
  constexpr const char *Names[] = {"portable", "AVX2", "NEON"};
  return Names[static_cast<unsigned>(Path)];
}

std::vector<KernelPath> dlhybrid::availableKernelPaths() {
  std::vector<KernelPath> Paths{KernelPath::Portable};
#if defined(__x86_64__)
  if (__builtin_cpu_supports("avx2"))
    Paths.push_back(KernelPath::AVX2);
#elif defined(__aarch64__) && defined(__linux__)
  if (getauxval(AT_HWCAP) & HWCAP_ASIMD)
    Paths.push_back(KernelPath::NEON);
#endif
  return Paths;
}

std::unique_ptr<Scorer> dlhybrid::createKernelScorer(NetworkShape Shape,
                                                     const void *Weights,
                                                     KernelPath Path) {
  return std::make_unique<Kernel>(Shape, Weights, Path, CandidateFeatureCount);
}

std::unique_ptr<BranchScorer>
dlhybrid::createKernelBranchScorer(NetworkShape Shape, const void *Weights,
                                   KernelPath Path) {
  return std::make_unique<Kernel>(Shape, Weights, Path,
                                  BranchSchema.CandidateFeatureCount);
}
