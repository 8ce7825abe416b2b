#ifndef DLHYBRID_LIB_CHECKER_MOTION_ORIGINS_H
#define DLHYBRID_LIB_CHECKER_MOTION_ORIGINS_H

#include "Motion/Listing.h"

#include "llvm/CodeGen/MachineDominators.h"

namespace dlhybrid::checker {

/// What gave a register the value that is read from it: an operand of a line,
/// or else the entry of a block, or else nothing at all.
struct Origin {
  const Line *Writer = nullptr;
  unsigned Operand = 0;
  /// Where the values of Reg meet, or where a fixed register came in.
  const llvm::MachineBasicBlock *Block = nullptr;
  llvm::Register Reg;
};

/// A listing in single assignment form, worked out as it is asked for.
class Origins {
public:
  Origins(const Listing &Code, llvm::MachineDominatorTree &Tree);

  /// In the order of the operands.
  llvm::SmallVector<Origin, 8> readBy(const Line &Reader);
  /// One for each predecessor, in their order.
  llvm::SmallVector<Origin, 8> mergedBy(const Origin &Merge);
  /// Those of the fixed registers that the block's successors expect.
  llvm::SmallVector<Origin, 8> leftBy(const llvm::MachineBasicBlock &MBB);

private:
  struct Writes {
    llvm::SmallDenseMap<llvm::MachineBasicBlock *, llvm::SmallVector<Origin, 1>,
                        1>
        ByBlock;
    std::optional<llvm::SmallVector<llvm::MachineBasicBlock *, 0>> Merges;
  };

  Origin beforeCopies(Origin Value);
  Origin ofVirtual(llvm::Register Reg, const llvm::MachineBasicBlock &MBB,
                   const Line *Before);
  bool mergesAt(Writes &Own, const llvm::MachineBasicBlock &MBB);
  void addFixed(llvm::MCRegister Reg, const llvm::MachineBasicBlock &MBB,
                llvm::ArrayRef<Line> Above,
                llvm::SmallVectorImpl<Origin> &Found) const;

  const Listing &Code;
  llvm::MachineDominatorTree &Tree;
  llvm::DenseMap<llvm::Register, Writes> WritesOf;
};

} // namespace dlhybrid::checker

#endif
