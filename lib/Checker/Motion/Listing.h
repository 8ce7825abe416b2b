#ifndef DLHYBRID_LIB_CHECKER_MOTION_LISTING_H
#define DLHYBRID_LIB_CHECKER_MOTION_LISTING_H

#include "llvm/CodeGen/MachineFunction.h"

namespace dlhybrid::checker {

struct Line {
  enum Kind : uint8_t {
    Pure,  ///< Its results depend on its operands alone.
    Load,  ///< It also reads memory, in no promised order.
    Store, ///< It writes memory, in no promised order.
    Fence, ///< It does anything else.
  };

  /// A copy that belongs to no block.
  llvm::MachineInstr *MI;
  /// The instruction in the function, which may since have been deleted.
  const llvm::MachineInstr *Identity;
  llvm::MachineBasicBlock *Block;
  Kind Role;

  bool hasEffect() const { return Role == Store || Role == Fence; }
};

/// A function's instructions at one time, without its debug instructions.
class Listing {
public:
  explicit Listing(llvm::MachineFunction &MF);
  Listing(const Listing &) = delete;
  Listing &operator=(const Listing &) = delete;
  ~Listing();

  llvm::ArrayRef<Line> of(const llvm::MachineBasicBlock &MBB) const {
    return Blocks[MBB.getNumber()];
  }
  /// The lines of its block that come before it, and those after.
  llvm::ArrayRef<Line> above(const Line &Each) const {
    return {of(*Each.Block).begin(), &Each};
  }
  llvm::ArrayRef<Line> below(const Line &Each) const {
    return {&Each + 1, of(*Each.Block).end()};
  }
  /// Null if the instruction was not there.
  const Line *find(const llvm::MachineInstr *Identity) const {
    return ByIdentity.lookup(Identity);
  }
  /// Whether the function's code is still the same.
  bool isCurrent() const;

  llvm::MachineFunction &MF;

private:
  std::vector<std::vector<Line>> Blocks;
  llvm::DenseMap<const llvm::MachineInstr *, const Line *> ByIdentity;
};

} // namespace dlhybrid::checker

#endif
