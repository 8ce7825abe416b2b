// What a branch tests.
#ifndef DLHYBRID_LIB_FREQUENCY_CONDITION_H
#define DLHYBRID_LIB_FREQUENCY_CONDITION_H

#include "Flow.h"
#include "dlhybrid/Frequency/Features.h"

namespace dlhybrid {

class Condition {
public:
  /// Terminator is a conditional branch or a switch.
  Condition(const llvm::Instruction &Terminator, const Flow &Function);

  void describe(const Callees &Known, BranchFeatures &Out) const;
  /// For the edge of a conditional branch that is taken if it gives Outcome.
  void describeOutcome(bool Outcome, EdgeFeatures &Out) const;
  /// How often the loop goes round, if constants say so; otherwise 0.
  uint64_t tripCount() const;

  const llvm::Value *compared() const { return Left; }
  /// Null for a switch, and for a compound condition.
  const llvm::Value *bound() const {
    return IsConjunction || IsDisjunction ? nullptr : Right;
  }
  llvm::CmpInst::Predicate relation() const { return Relation; }
  /// Whether an operand was loaded from there.
  bool reads(const llvm::Value *Address) const;

private:
  const llvm::PHINode *counter() const;
  void describeLeft(const Callees &Known, BranchFeatures &Out) const;
  void describeCounter(BranchFeatures &Out) const;
  void describeRight(BranchFeatures &Out) const;

  const llvm::BasicBlock *Block;
  const llvm::Loop *Nest;
  const llvm::Value *Whole;
  /// Of a compound condition, its last comparison. Right is null for a switch.
  const llvm::Value *Left = nullptr, *Right = nullptr;
  llvm::CmpInst::Predicate Relation = llvm::CmpInst::BAD_ICMP_PREDICATE;
  bool IsConjunction = false, IsDisjunction = false;
};

} // namespace dlhybrid

#endif
