#ifndef DLHYBRID_LIB_COMPARE_PROCESS_H
#define DLHYBRID_LIB_COMPARE_PROCESS_H

#include "dlhybrid/Compare/CompileCommand.h"

namespace dlhybrid {

/// Returns the processor time. A failure holds what the command complained of.
llvm::Expected<double> execute(const Arguments &Command, llvm::StringRef Output,
                               llvm::StringRef Log);

} // namespace dlhybrid

#endif
