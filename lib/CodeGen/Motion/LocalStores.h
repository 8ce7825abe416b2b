#ifndef DLHYBRID_LIB_CODEGEN_MOTION_LOCALSTORES_H
#define DLHYBRID_LIB_CODEGEN_MOTION_LOCALSTORES_H

#include "Motion/Proposal.h"

namespace dlhybrid {

/// Sinks the stores that fill a local into the branch that takes its address.
class LocalStores {
public:
  LocalStores(const MotionContext &Context, Proposal &Result);

  /// Call it once the proposal is kept. A variable is then in its local only
  /// from the stores on.
  void describeVariables() const;

private:
  struct Local {
    int Index;
    llvm::SmallVector<llvm::MachineInstr *, 2> Stores;
    /// Where the last store stood, and where all go.
    llvm::MachineInstr *OldPlace, *Place;
  };

  std::optional<Local>
  findLocal(int Index, llvm::ArrayRef<llvm::MachineInstr *> Mentions) const;
  bool canSink(const Local &Each) const;

  const MotionContext &Context;
  std::vector<Local> Sunk;
};

} // namespace dlhybrid

#endif
