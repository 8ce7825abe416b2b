// Finds the overhead, as Prices.h defines it, in the final machine code. The
// benchmark finds the same in the assembly.
#ifndef DLHYBRID_LIB_COMPARE_PROBE_OVERHEAD_H
#define DLHYBRID_LIB_COMPARE_PROBE_OVERHEAD_H

namespace llvm {
class MachineInstr;
} // namespace llvm

namespace dlhybrid {

/// What one instruction is. An update in place is a spill and a reload.
struct Overhead {
  bool IsCopy = false, IsSpill = false, IsReload = false, IsSave = false;
  double Price = 0;
};

Overhead overheadOf(const llvm::MachineInstr &MI);

} // namespace dlhybrid

#endif
