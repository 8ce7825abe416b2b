#ifndef DLHYBRID_LIB_CHECKER_MOTION_MOTIONPROOF_H
#define DLHYBRID_LIB_CHECKER_MOTION_MOTIONPROOF_H

#include "Motion/Listing.h"

#include "llvm/Support/Error.h"

namespace llvm {
class AAResults;
class MachineDominatorTree;
} // namespace llvm

namespace dlhybrid::checker {

/// Each instruction with an effect reads the same values in both listings.
llvm::Error proveSameValues(const Listing &Old, const Listing &New,
                            llvm::MachineDominatorTree &Tree);

/// The effects keep their order, each load sees the same memory, and nothing
/// that can trap runs where it did not.
llvm::Error proveSameEffects(const Listing &Old, const Listing &New,
                             const llvm::MachineDominatorTree &Tree,
                             llvm::AAResults &Aliases);

} // namespace dlhybrid::checker

#endif
