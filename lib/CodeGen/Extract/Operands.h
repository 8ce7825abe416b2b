#ifndef DLHYBRID_LIB_CODEGEN_EXTRACT_OPERANDS_H
#define DLHYBRID_LIB_CODEGEN_EXTRACT_OPERANDS_H

#include "Extract/ValueSource.h"
#include "Function/Numbering.h"

namespace dlhybrid {

class FoldOracle;

/// Appends what a value reads and writes at one position: no operand, if it is
/// only named as undefined, one, or two.
void describeOperands(const FunctionContext &Context, FoldOracle &Folds,
                      const ValueSource &Source, const Numbering::Site &Here,
                      Position At, std::vector<Operand> &Operands);

} // namespace dlhybrid

#endif
