#ifndef DLHYBRID_LIB_CODEGEN_FUNCTION_NUMBERING_H
#define DLHYBRID_LIB_CODEGEN_FUNCTION_NUMBERING_H

#include "Function/FunctionContext.h"

#include "dlhybrid/Allocator/Problem.h"

namespace dlhybrid {

/// The call or asm goto from which a block may leave for a landing pad or an
/// indirect target, or null.
llvm::MachineInstr *findAbnormalExit(llvm::MachineBasicBlock &MBB);

/// Gives a function's instructions their positions. Debug instructions get
/// none, so they cannot change the allocation.
class Numbering {
public:
  struct Site {
    llvm::MachineBasicBlock *Block;
    /// Null at a block's entry, and at its exit if it has no terminator.
    llvm::MachineInstr *First;
    /// Differs from First only among terminators.
    llvm::MachineInstr *Last;

    /// Where code goes to run just before this position.
    llvm::MachineBasicBlock::iterator insertionPoint() const {
      return First ? llvm::MachineBasicBlock::iterator(First) : Block->end();
    }

    /// Visits the operands of every instruction here, bundled ones included.
    template <typename Visitor> void forEachOperand(Visitor Visit) const {
      for (llvm::MachineInstr *MI = First; MI; MI = MI->getNextNode()) {
        if (!MI->isDebugInstr())
          for (llvm::MachineOperand &MO : MI->operands())
            Visit(MO);
        if (First == Last && !MI->isBundledWithSucc())
          break;
      }
    }

    bool isOneInstruction() const {
      return First && First == Last && !First->isBundled();
    }
  };

  /// Also fills in Problem::Blocks and Problem::CanPlaceFrameFreely.
  Numbering(const FunctionContext &Context, Problem &Result);

  /// Valid until the code is edited.
  Position positionOf(llvm::SlotIndex Index) const {
    return PositionOfIndex[entryNumber(Zero, Index)];
  }
  Point beginOf(llvm::SlotIndex Index) const;
  Span spanOf(const llvm::LiveRange::Segment &Segment) const;

  std::vector<Site> Sites;

private:
  void numberBlock(llvm::MachineBasicBlock &MBB, Block &Numbered);
  void addSite(Site Added, llvm::SlotIndex Index);
  void describeFlow(Problem &Result) const;

  const FunctionContext &Context;
  llvm::SlotIndex Zero;
  std::vector<Position> PositionOfIndex;
};

} // namespace dlhybrid

#endif
