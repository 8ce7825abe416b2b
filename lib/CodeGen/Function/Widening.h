// A value may leave its class between the instructions that need that class.
// But LLVM also narrows classes for reasons that no operand states: x86 keeps
// the pointer to stack arguments in r10 or r11, because the prologue and the
// epilogue overwrite it. So a class is widened only if its operands explain it.
#ifndef DLHYBRID_LIB_CODEGEN_FUNCTION_WIDENING_H
#define DLHYBRID_LIB_CODEGEN_FUNCTION_WIDENING_H

#include "Function/FunctionContext.h"
#include "Target/RegisterFile.h"

namespace dlhybrid {

/// The registers that Reg may live in.
const RegisterFile::ClassInfo &widestClassOf(const FunctionContext &Context,
                                             llvm::Register Reg);

/// Those of a value's colors that one of its operands can take.
ColorMask colorsAllowedBy(const FunctionContext &Context,
                          const RegisterFile::ClassInfo &Wide,
                          const llvm::MachineOperand &MO);

} // namespace dlhybrid

#endif
