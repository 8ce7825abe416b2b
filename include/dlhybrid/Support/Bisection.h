// The files through which dlhybrid-bisect and the plugin talk, in the folder of
// -dlhybrid-bisect. Each has a function's sourceSymbol on each line.
#ifndef DLHYBRID_SUPPORT_BISECTION_H
#define DLHYBRID_SUPPORT_BISECTION_H

#include "llvm/ADT/StringRef.h"

namespace dlhybrid {

/// The only functions that DLHybrid may allocate.
constexpr llvm::StringLiteral BisectionAllowedFile = "allowed";

/// Each compiler appends the functions that DLHybrid could have allocated.
constexpr llvm::StringLiteral BisectionSeenFile = "seen";

} // namespace dlhybrid

#endif
