// A label is a made-up source location that names one instruction. LLVM carries
// locations through every pass and lets none of them change the code, so labels
// show what became of an instruction without disturbing the build.
#ifndef DLHYBRID_LIB_COMPARE_PROBE_LABELS_H
#define DLHYBRID_LIB_COMPARE_PROBE_LABELS_H

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Module.h"

namespace dlhybrid {

/// Replaces the module's debug information. Each function's instructions are
/// numbered from 1, as lines.
void labelInstructions(llvm::Module &Unit);

/// Null unless the instruction still is the one that was labelled. Passes also
/// give a new instruction the location of a neighbour.
const llvm::DILocation *ownLabel(const llvm::Instruction &I);

} // namespace dlhybrid

#endif
