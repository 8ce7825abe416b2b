#ifndef DLHYBRID_LIB_CODEGEN_EMIT_FOLDEMITTER_H
#define DLHYBRID_LIB_CODEGEN_EMIT_FOLDEMITTER_H

#include "Emit/SplitRegisters.h"

namespace dlhybrid {

/// Rewrites the instructions whose operands a plan leaves in memory. Its steps
/// are called in the order in which they stand here.
class FoldEmitter {
public:
  FoldEmitter(const FunctionContext &Context, Extraction &Source,
              SplitRegisters &Splits);

  /// Returns the instructions that the target refuses to fold. If there are
  /// any, it leaves the code as it was.
  llvm::SmallVector<const llvm::MachineInstr *> buildFoldedInstructions();
  void commitBeforeRenaming();
  void commitAfterMoves();

  /// Reloads into the destinations of copies, which become identities.
  std::vector<Move> Reloads;

private:
  struct Fold {
    ValueId Id;
    Position At;
    Folding Kind;
    bool Writes;
    llvm::MachineInstr *Replacement = nullptr;
    unsigned FirstOperand = 0;
    const llvm::TargetRegisterClass *StoreClass = nullptr;
  };

  void reloadIntoCopy(ValueId Id, OperandId Read);
  bool suitsPlan(const llvm::MachineInstr &Folded, const Fold &Each) const;
  void replaceInstruction(Position At, llvm::MachineInstr &New);
  void commitFold(const Fold &Each);
  void recordSlot(const Fold &Each);
  void storeCopy(const Fold &Each);
  void loadCopy(const Fold &Each);
  void eraseDefinition(const Fold &Each);

  const FunctionContext &Context;
  const Extraction &Source;
  const Problem &Task;
  std::vector<Numbering::Site> &Sites;
  SplitRegisters &Splits;
  std::vector<Fold> Folds;
};

} // namespace dlhybrid

#endif
