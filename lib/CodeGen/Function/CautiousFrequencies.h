// How often the allocator takes each block to run. What counts for nothing
// attracts any amount of spill code, so doubtful zeros are raised.
#ifndef DLHYBRID_LIB_CODEGEN_FUNCTION_CAUTIOUSFREQUENCIES_H
#define DLHYBRID_LIB_CODEGEN_FUNCTION_CAUTIOUSFREQUENCIES_H

#include "Function/FunctionContext.h"

#include <vector>

namespace dlhybrid {

/// Runs per call of the function, by the block's number.
std::vector<double> cautiousFrequencies(const FunctionContext &Context);

} // namespace dlhybrid

#endif
