// Which of the source's variables each value holds.
#ifndef DLHYBRID_LIB_CODEGEN_REMARKS_SOURCENAMES_H
#define DLHYBRID_LIB_CODEGEN_REMARKS_SOURCENAMES_H

#include "Extract/Extraction.h"

namespace dlhybrid {

/// Fills in Problem::ValueNames, if remarks or dumps want them.
void addValueNames(const FunctionContext &Context, Extraction &Source);

} // namespace dlhybrid

#endif
