// The rules for the register of an operand, whatever it holds.
#ifndef DLHYBRID_LIB_CHECKER_VALUES_OPERANDRULES_H
#define DLHYBRID_LIB_CHECKER_VALUES_OPERANDRULES_H

#include "Values/Match.h"
#include "llvm/Support/Error.h"

namespace dlhybrid::checker {

/// The register that stands for an original operand, if any does.
llvm::Register registerFor(const llvm::MachineOperand &MO,
                           const llvm::MachineInstr &Emitted,
                           const Placement &Places);

llvm::Error checkOperands(const Snapshot &Before,
                          const llvm::MachineInstr &Original,
                          const llvm::MachineInstr &Emitted,
                          const Placement &Places);

} // namespace dlhybrid::checker

#endif
