#ifndef DLHYBRID_LIB_CODEGEN_EMIT_REBUILDINPUTS_H
#define DLHYBRID_LIB_CODEGEN_EMIT_REBUILDINPUTS_H

#include "Extract/Extraction.h"

#include "dlhybrid/Allocator/Plan.h"

namespace dlhybrid {

/// Whether the move rebuilds a value from a base or a seed.
inline bool needsInput(const Extraction &Source, const Move &Step) {
  return Step.From == InMemory && Source.Sources[Step.Value].input();
}

/// A plan knows nothing of bases and seeds. This finds a register for each.
class RebuildInputs {
public:
  struct Rebuild {
    Move Step;
    ValueId Input;
    /// InMemory if no register is free for a seed.
    Color Where = InMemory;
    /// Otherwise it is reloaded or rebuilt first.
    bool IsInputThere = false;
  };

  RebuildInputs(const FunctionContext &Context, const Extraction &Source,
                const Plan &Chosen, llvm::ArrayRef<Move> LateReloads);

  llvm::ArrayRef<Rebuild> rebuilds() const { return Rebuilds; }
  /// The values whose seeds find no register, and if OrDear those that would do
  /// much better in a slot, since their bases are in one.
  llvm::SmallVector<llvm::Register> findRefused(bool OrDear) const;

private:
  Color colorOf(ValueId Id, Position At);
  void placeSeeds();
  float frequencyAt(Position At) const;

  const FunctionContext &Context;
  const Extraction &Source;
  const Problem &Task;
  const Plan &Chosen;
  std::vector<Rebuild> Rebuilds;
  llvm::DenseMap<ValueId, std::vector<Stay>> StaysOfBase;
};

} // namespace dlhybrid

#endif
