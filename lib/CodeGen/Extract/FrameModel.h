// What the prologue and the epilogue will cost.
#ifndef DLHYBRID_LIB_CODEGEN_EXTRACT_FRAMEMODEL_H
#define DLHYBRID_LIB_CODEGEN_EXTRACT_FRAMEMODEL_H

#include "Function/FunctionContext.h"
#include "Target/RegisterFile.h"

namespace dlhybrid {

/// Sets Bank::CalleeSaved and Bank::Frame.
void describeFrame(const FunctionContext &Context,
                   const RegisterFile::BankInfo &Info, Bank &Result);

} // namespace dlhybrid

#endif
