// The words for a fault, in the notation of MIR.
#ifndef DLHYBRID_LIB_CHECKER_FACTS_MESSAGES_H
#define DLHYBRID_LIB_CHECKER_FACTS_MESSAGES_H

#include "llvm/CodeGen/MachineFunction.h"
#include "llvm/Support/Error.h"

namespace dlhybrid::checker {

llvm::Error faultIn(const llvm::MachineBasicBlock &MBB,
                    const llvm::Twine &Fault);
/// An error that says that \p Emitted has the given \p Fault.
llvm::Error faultAt(const llvm::MachineInstr &Emitted,
                    const llvm::Twine &Fault);
/// An operand of the original code, as MIR writes it.
std::string describeValue(const llvm::MachineOperand &Original,
                          const llvm::TargetRegisterInfo &TRI);
std::string describeOriginal(const llvm::MachineInstr &Original,
                             const llvm::MachineFunction &MF);

} // namespace dlhybrid::checker

#endif
