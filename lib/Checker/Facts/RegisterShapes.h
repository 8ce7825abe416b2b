// Cuts a target's registers into pieces.
//
// Register units are too coarse for values: EAX and RAX have the same units,
// and so have XMM0 and ZMM0. Here each hardware register is cut after 1, 2, 4,
// 8... bytes, and a tuple is a list of hardware registers.
#ifndef DLHYBRID_LIB_CHECKER_FACTS_REGISTERSHAPES_H
#define DLHYBRID_LIB_CHECKER_FACTS_REGISTERSHAPES_H

#include "Facts/Program.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"

namespace dlhybrid::checker {

/// The share that an operand has of one hardware register, or of a name, a slot
/// or a constant that stands for one.
struct Part {
  Cell Base = 0;        ///< The first cell of the whole.
  uint8_t Capacity = 0; ///< The number of cells in the whole.
  uint8_t First = 0;
  uint8_t Count = 0;
  /// Writing AL keeps the rest of RAX. Writing EAX, W0 or D0 does not.
  bool KeepsRest = false;
  uint16_t Bytes = 0;

  CellRange read() const { return {Base + First, Count}; }
  CellRange written() const {
    return KeepsRest ? read() : CellRange{Base, Capacity};
  }
  /// Drops what lies beyond \p Limit bytes.
  void narrow(unsigned Limit);
};

using View = llvm::SmallVector<Part, 2>;

/// The number of pieces in the first \p Bytes bytes of a register.
unsigned countPieces(unsigned Bytes);

class RegisterShapes {
public:
  RegisterShapes(const llvm::TargetRegisterInfo &TRI, bool NarrowWritesMerge);

  const View &of(llvm::MCRegister Reg) const { return Views[Reg.id()]; }
  /// Registers have the cells below this number.
  Cell numCells() const { return NumCells; }
  /// The cells that a register mask does not preserve.
  llvm::SmallVector<CellRange, 1> clobberedBy(const uint32_t *Mask) const;
  /// The widest register that is not a tuple and has the cell.
  llvm::MCRegister registerWith(Cell C) const;

  const llvm::TargetRegisterInfo &TRI;

private:
  /// The registers that are not tuples, grouped by hardware register.
  std::vector<llvm::SmallVector<llvm::MCRegister, 6>> Families;
  std::vector<View> Views;
  Cell NumCells = 0;
};

} // namespace dlhybrid::checker

#endif
