// Quick guesses at what an order of straight code will cost.
#ifndef DLHYBRID_LIB_CODEGEN_MOTION_ORDERCOST_H
#define DLHYBRID_LIB_CODEGEN_MOTION_ORDERCOST_H

#include "Motion/StraightCode.h"

namespace dlhybrid {

/// The price of its spill code in one bank, in instructions. Idle is the number
/// of lanes that values take which the code does not mention.
float estimateSpills(const StraightCode &Code, llvm::ArrayRef<unsigned> Order,
                     const RegisterFile::BankInfo &Bank, int Idle);

/// The cycles that it takes without spill code, on a processor that looks only
/// so far ahead.
float estimateCycles(const StraightCode &Code, llvm::ArrayRef<unsigned> Order);

} // namespace dlhybrid

#endif
