// Where control really leaves a block. LLVM's graph puts every edge at the end,
// but an exception leaves at the call and an asm goto at the asm, so what
// follows them does not run on those edges.
#ifndef DLHYBRID_LIB_CHECKER_VALUES_EDGES_H
#define DLHYBRID_LIB_CHECKER_VALUES_EDGES_H

#include "llvm/CodeGen/MachineBasicBlock.h"

namespace dlhybrid::checker {

struct Edges {
  /// The instruction that the early edges leave from, or null.
  const llvm::MachineInstr *Exit = nullptr;
  /// Block numbers.
  llvm::SmallVector<unsigned, 2> Early, AtEnd;
};

Edges findEdges(const llvm::MachineBasicBlock &MBB);

/// The calls of setjmp and its like, and the instructions of __builtin_setjmp.
llvm::SmallVector<const llvm::MachineInstr *, 2>
findSetjmps(const llvm::MachineFunction &MF);

} // namespace dlhybrid::checker

#endif
