#ifndef DLHYBRID_LIB_CODEGEN_EXTRACT_VALUESOURCE_H
#define DLHYBRID_LIB_CODEGEN_EXTRACT_VALUESOURCE_H

#include "Function/FunctionContext.h"
#include "Target/RegisterFile.h"

namespace dlhybrid {

/// The virtual register behind a value.
struct ValueSource {
  llvm::Register Reg;
  /// The registers that it may live in.
  const RegisterFile::ClassInfo *Class = nullptr;
  /// Its only definition, if that can be repeated wherever it is live.
  llvm::MachineInstr *RematDef = nullptr;
  /// The one virtual register that RematDef reads, if any. It is live, and
  /// unchanged, wherever the value is.
  llvm::Register Base;
};

ValueSource describeValue(const FunctionContext &Context, llvm::Register Reg);

} // namespace dlhybrid

#endif
