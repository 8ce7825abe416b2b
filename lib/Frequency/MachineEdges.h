// Carries the prediction for a branch over to the machine code made from it.
#ifndef DLHYBRID_LIB_FREQUENCY_MACHINEEDGES_H
#define DLHYBRID_LIB_FREQUENCY_MACHINEEDGES_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/IR/ValueHandle.h"

namespace llvm {
class Instruction;
class MachineFunction;
} // namespace llvm

namespace dlhybrid {

/// Passes swap a branch's successors, so an edge goes by its block.
struct PredictedEdge {
  llvm::WeakTrackingVH To;
  float Share = 0;
};

/// Changes the probabilities of edges, and nothing else. The code must come
/// straight from instruction selection. EdgesOf is empty for a terminator
/// without a prediction.
void weighMachineEdges(
    llvm::MachineFunction &MF,
    llvm::function_ref<llvm::ArrayRef<PredictedEdge>(const llvm::Instruction *)>
        EdgesOf);

} // namespace dlhybrid

#endif
