#ifndef DLHYBRID_LIB_CODEGEN_MOTION_FORMULA_H
#define DLHYBRID_LIB_CODEGEN_MOTION_FORMULA_H

#include "Motion/MotionContext.h"

namespace dlhybrid {

using InstrList = llvm::SmallVector<llvm::MachineInstr *, 4>;

/// A look at each of its values would take quadratic time.
inline bool hasManyValues(const llvm::LiveInterval &Interval) {
  constexpr unsigned MostValues = 16;
  return Interval.getNumValNums() > MostValues;
}

/// In the order of the code. Nothing if the register has too many.
std::optional<InstrList> readersOf(const MotionContext &Context,
                                   llvm::Register Reg,
                                   const llvm::VNInfo &Value);

/// An instruction, with the few of its block that compute something for it
/// alone. They can move together.
class Formula {
public:
  static std::optional<Formula> find(const MotionContext &Context,
                                     llvm::MachineInstr &Last, bool MayLoad);

  /// Whether the input is the same at Place as it was for the formula.
  bool stays(llvm::Register Input, const llvm::MachineInstr &Place) const;
  bool canMoveTo(const llvm::MachineInstr &Place) const;
  /// The last place in the block that precedes the readers and that nothing in
  /// the block bars, or null.
  llvm::MachineInstr *
  findPlace(llvm::MachineBasicBlock &MBB,
            llvm::ArrayRef<llvm::MachineInstr *> Readers) const;

  InstrList Steps;
  llvm::SmallVector<llvm::Register, 4> Inputs;
  bool Loads = false;
  /// Whether it may run more often than it did.
  bool IsHarmless = true;

private:
  explicit Formula(const MotionContext &Context) : Context(&Context) {}

  bool addStep(llvm::MachineInstr &MI, bool MayLoad, unsigned Room);
  bool findInputs();
  bool mustPrecede(const llvm::MachineInstr &MI) const;

  const MotionContext *Context;
};

} // namespace dlhybrid

#endif
