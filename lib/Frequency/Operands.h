// Looks behind the operand of a comparison.
#ifndef DLHYBRID_LIB_FREQUENCY_OPERANDS_H
#define DLHYBRID_LIB_FREQUENCY_OPERANDS_H

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Operator.h"

namespace dlhybrid {

inline const llvm::Value *withoutCasts(const llvm::Value *V) {
  using namespace llvm;
  while (isa<CastInst, FreezeInst>(V))
    V = cast<Instruction>(V)->getOperand(0);
  return V;
}

/// The load that a value is, or is one step of arithmetic away from.
inline const llvm::LoadInst *loadBehind(const llvm::Value *V) {
  using namespace llvm;
  V = withoutCasts(V);
  if (isa<BinaryOperator, GetElementPtrInst>(V))
    V = withoutCasts(cast<Instruction>(V)->getOperand(0));
  return dyn_cast<LoadInst>(V);
}

inline const llvm::Value *objectOf(const llvm::LoadInst &Load) {
  const auto *Field =
      llvm::dyn_cast<llvm::GEPOperator>(Load.getPointerOperand());
  return Field ? Field->getPointerOperand() : Load.getPointerOperand();
}

} // namespace dlhybrid

#endif
