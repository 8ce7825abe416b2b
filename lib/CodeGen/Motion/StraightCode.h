#ifndef DLHYBRID_LIB_CODEGEN_MOTION_STRAIGHTCODE_H
#define DLHYBRID_LIB_CODEGEN_MOTION_STRAIGHTCODE_H

#include "Motion/MotionContext.h"

namespace dlhybrid {

/// Instructions of one block with no barrier among them, and what ties their
/// order.
class StraightCode {
public:
  static constexpr unsigned None = ~0U;

  /// Instructions that pass something in a fixed register move as one.
  struct Unit {
    /// With the debug instructions that follow.
    llvm::MachineBasicBlock::iterator Begin, End;
    llvm::SmallVector<unsigned, 4> Reads = {}, Writes = {};
    /// The units that must come before it, in order, and those after.
    llvm::SmallVector<unsigned, 4> Before = {}, After = {};
    int Instructions = 0, Cycles = 0;
    /// The lanes of the general bank that its fixed registers take.
    int Scratch = 0;
  };

  /// What a virtual register holds from one write to the next.
  struct Value {
    const RegisterFile::BankInfo *Bank;
    int Width;
    bool IsConstant;
    unsigned Writer;
    bool LivesOn = false;
    llvm::SmallVector<unsigned, 4> Readers = {};
  };

  /// Each has a unit after it, before which its own can be put.
  static std::vector<StraightCode> findAll(const MotionContext &Context,
                                           llvm::MachineBasicBlock &MBB);

  /// Fills in all but the units' instructions.
  void analyze(const MotionContext &Context);

  std::vector<Unit> Units;
  std::vector<Value> Values;

private:
  void order(unsigned First, unsigned Second);
  void orderRegisters(const MotionContext &Context);
  void orderMemory(const MotionContext &Context);
};

} // namespace dlhybrid

#endif
