#ifndef DLHYBRID_LIB_CODEGEN_EXTRACT_EXTRACTION_H
#define DLHYBRID_LIB_CODEGEN_EXTRACT_EXTRACTION_H

#include "Extract/StackBans.h"
#include "Extract/ValueSource.h"
#include "Function/Numbering.h"

namespace dlhybrid {

class FoldOracle;

/// A function's Problem, and the way back from it to the machine code.
struct Extraction {
  Extraction(const FunctionContext &Context, FoldOracle &Folds,
             const Waivers &Waived, const RefusedInputs &Refused);

  /// NoId for a register that is never live, or not ours.
  ValueId valueOf(llvm::Register Reg) const {
    return Reg.isVirtual() && Reg.virtRegIndex() < ValueOfRegister.size()
               ? ValueOfRegister[Reg.virtRegIndex()]
               : NoId;
  }

  /// The operand of a value that reads or writes at a position, or NoId.
  OperandId findOperand(ValueId Id, Position At, bool Writes) const;

  Problem Task;
  Numbering Positions;
  std::vector<ValueSource> Sources;
  std::vector<ValueId> ValueOfRegister;
};

} // namespace dlhybrid

#endif
