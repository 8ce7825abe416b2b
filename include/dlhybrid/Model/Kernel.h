// Runs the network without libtorch. Every path gives the same bits.
#ifndef DLHYBRID_MODEL_KERNEL_H
#define DLHYBRID_MODEL_KERNEL_H

#include "dlhybrid/Model/BranchScorer.h"
#include "dlhybrid/Model/Network.h"

#include <memory>

namespace dlhybrid {

enum class KernelPath { Portable, AVX2, NEON };

const char *nameOf(KernelPath Path);

/// The paths that this CPU can run, the fastest last.
std::vector<KernelPath> availableKernelPaths();

/// Weights points at Shape.weightCount() floats, which must outlive the scorer.
std::unique_ptr<Scorer>
createKernelScorer(NetworkShape Shape, const void *Weights,
                   KernelPath Path = availableKernelPaths().back());

inline std::unique_ptr<Scorer>
createKernelScorer(const Network &Net,
                   KernelPath Path = availableKernelPaths().back()) {
  return createKernelScorer(Net.Shape, Net.Weights.data(), Path);
}

/// The same for a network of BranchSchema.
std::unique_ptr<BranchScorer>
createKernelBranchScorer(NetworkShape Shape, const void *Weights,
                         KernelPath Path = availableKernelPaths().back());

/// Null if the network has no guide.
inline std::unique_ptr<Scorer> createKernelGuide(const Network &Net) {
  return Net.Guide ? createKernelScorer(*Net.Guide) : nullptr;
}

} // namespace dlhybrid

#endif
