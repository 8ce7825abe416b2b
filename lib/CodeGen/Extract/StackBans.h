// Where spill slots are out of reach, or must be left alone.
#ifndef DLHYBRID_LIB_CODEGEN_EXTRACT_STACKBANS_H
#define DLHYBRID_LIB_CODEGEN_EXTRACT_STACKBANS_H

#include "Function/Numbering.h"

#include "llvm/ADT/DenseSet.h"

namespace dlhybrid {

/// Slots are banned where the code has overwritten the registers that address
/// the frame. As a precaution, they are also banned between an exclusive load
/// and its store, and where the frame or base pointer is lent out as an
/// operand.
///
/// These are the precautions that the registers do not allow. Each lies within
/// a block, and goes by its first position.
using Waivers = llvm::SmallDenseSet<Position>;

/// For Problem::StackBans.
std::vector<Span> findStackBans(const FunctionContext &Context,
                                const Numbering &Positions,
                                const Waivers &Waived);

/// For a function that could not be allocated: waives the precautions that
/// stand in the way, the least often run first, or all if that does not help.
/// Returns false if none was left.
bool waivePrecautions(const FunctionContext &Context,
                      const Numbering &Positions, Waivers &Waived,
                      llvm::function_ref<bool(const Waivers &)> CanAllocate);

/// A prologue or an epilogue uses the stack too. So an exclusive pair that
/// spans blocks is made to need the frame, for our placement and for LLVM's.
void keepFrameOverExclusivePairs(const FunctionContext &Context);

} // namespace dlhybrid

#endif
