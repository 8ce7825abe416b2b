// Mutations that change how many callee-saved registers are in use.
//
// Many values share a saved register, so no one of them can tell whether it
// pays. Registers are saved in pairs, or pad the stack in pairs, so each
// mutation goes on to a second register before it gives up.
#ifndef DLHYBRID_LIB_ALLOCATOR_SEARCH_SAVEMUTATIONS_H
#define DLHYBRID_LIB_ALLOCATOR_SEARCH_SAVEMUTATIONS_H

#include "Placement/Placer.h"
#include "Search/Shortlist.h"

#include "dlhybrid/Support/Random.h"

namespace dlhybrid {

/// The saved lanes whose holders have least to lose.
Shortlist idlestSavedLanes(Placer &Work, unsigned BankIndex, unsigned Count);

/// Each either lowers the total or changes nothing. The caller commits.
void trySavingFewer(Placer &Work, unsigned BankIndex, unsigned Lane);

/// Costly are values that a register could relieve, the costliest first.
void trySavingMore(Placer &Work, unsigned BankIndex,
                   llvm::ArrayRef<ValueId> Costly);

/// These two change Count registers whatever it costs. If they return false,
/// the caller rolls back.
bool forceSavingFewer(Placer &Work, unsigned BankIndex, unsigned Count,
                      Random &Dice);
bool forceSavingMore(Placer &Work, unsigned BankIndex, unsigned Count,
                     llvm::ArrayRef<ValueId> Costly);

} // namespace dlhybrid

#endif
