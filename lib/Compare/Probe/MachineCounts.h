// Carries block counts from the IR to the machine code. Both allocators start
// from the same counts, so an error in those does not favour either.
#ifndef DLHYBRID_LIB_COMPARE_PROBE_MACHINECOUNTS_H
#define DLHYBRID_LIB_COMPARE_PROBE_MACHINECOUNTS_H

#include "CountTable.h"
#include "Flow.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/CodeGen/MachineFunction.h"

namespace dlhybrid {

using MachineFlow = FunctionFlow<llvm::MachineBasicBlock>;

constexpr double UnknownCount = -1;

/// The block of each label that is in only one, by the label's line.
llvm::MapVector<unsigned, const llvm::MachineBasicBlock *>
findLabeledBlocks(const llvm::MachineFunction &MF);

class MachineCounts {
public:
  /// Call it before code generation. Without a table it uses the module's own
  /// profile, if there is one.
  void prepare(llvm::Module &Unit, const CountTable *Table);

  /// Stands in for the counts of a function that has none.
  void guess(const llvm::Function &F, std::vector<double> ByLine);
  bool isGuessed(const llvm::Function &F) const { return Guessed == &F; }

  /// Works at any stage of code generation.
  std::optional<MachineFlow> countBlocks(const llvm::MachineFunction &MF) const;

  /// Branch folding merges the tails of blocks. That drops their labels but
  /// joins their memory operands, so note the counts of those before it.
  void noteAccesses(const llvm::MachineFunction &MF, const MachineFlow &Blocks);

  /// Zero for a function that the profile lacks.
  double calls(const llvm::Function &F) const;

private:
  void voteByAccesses(const llvm::MachineFunction &MF,
                      MachineFlow &Blocks) const;

  /// By function, and then by line. Line 0 holds the entry's count.
  llvm::DenseMap<const llvm::Function *, std::vector<double>> LabelCounts;
  const llvm::Function *Noted = nullptr, *Guessed = nullptr;
  llvm::DenseMap<const llvm::MachineMemOperand *, double> AccessCounts;
};

} // namespace dlhybrid

#endif
