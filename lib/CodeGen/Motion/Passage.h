#ifndef DLHYBRID_LIB_CODEGEN_MOTION_PASSAGE_H
#define DLHYBRID_LIB_CODEGEN_MOTION_PASSAGE_H

#include "Motion/MotionContext.h"

#include "llvm/ADT/SetVector.h"

namespace dlhybrid {

/// The code that can run after one instruction and before another, which it
/// dominates, without the first running again.
class Passage {
public:
  /// Nothing if there is too much of it to look at.
  static std::optional<Passage> between(const MotionContext &Context,
                                        const llvm::MachineInstr &First,
                                        const llvm::MachineInstr &Last);

  bool contains(const llvm::MachineInstr &MI) const;
  /// Whether Last can run again before First does.
  bool repeatsLast() const { return Whole.contains(Last->getParent()); }
  bool writes(llvm::Register Reg) const;
  /// Whether it holds for an instruction, or there are too many to tell.
  bool mayHold(llvm::function_ref<bool(const llvm::MachineInstr &)> Test) const;

  /// The blocks that lie in it from top to bottom.
  llvm::SmallSetVector<const llvm::MachineBasicBlock *, 16> Whole;

private:
  Passage(const MotionContext &Context, const llvm::MachineInstr &First,
          const llvm::MachineInstr &Last)
      : Context(&Context), First(&First), Last(&Last) {}

  const MotionContext *Context;
  const llvm::MachineInstr *First, *Last;
};

} // namespace dlhybrid

#endif
