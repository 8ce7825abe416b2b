#ifndef DLHYBRID_LIB_CODEGEN_DEBUG_CALLSITEVALUES_H
#define DLHYBRID_LIB_CODEGEN_DEBUG_CALLSITEVALUES_H

#include "Debug/FrameView.h"

namespace dlhybrid {

/// A debugger finds an argument's value on entry by the call's description.
/// This drops those that LLVM would get wrong, as by naming the slot that the
/// argument came from after that has taken another value.
void dropWrongCallSiteValues(llvm::MachineFunction &MF, const Places &Machine,
                             const FrameView &Frame);

} // namespace dlhybrid

#endif
