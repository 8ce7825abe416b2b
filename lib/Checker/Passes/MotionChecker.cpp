#include "Motion/MotionProof.h"

#include "dlhybrid/Checker/Checker.h"
#include "dlhybrid/CodeGen/Served.h"
#include "dlhybrid/Support/MachinePass.h"

#include "llvm/Analysis/AliasAnalysis.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"

using namespace llvm;

namespace dlhybrid::checker {
namespace {

struct MotionState : PassState<MotionState> {
  std::optional<Listing> Before;
};

bool takeSnapshot(MachineFunction &MF, MotionState &State) {
  if (isToBeVerified(MF.getFunction())) {
    MF.getRegInfo().freezeReservedRegs();
    State.Before.emplace(MF);
  }
  return false;
}

Error prove(const Listing &Old, AAResults &Aliases) {
  Listing New(Old.MF);
  MachineDominatorTree Tree(Old.MF);
  if (Error Fault = proveSameEffects(Old, New, Tree, Aliases))
    return Fault;
  return proveSameValues(Old, New, Tree);
}

bool checkMotion(MachineFunction &MF, MotionState &State,
                 AAResultsWrapperPass &Aliases) {
  if (State.Before && !State.Before->isCurrent())
    if (Error Fault = prove(*State.Before, Aliases.getAAResults()))
      MF.getFunction().getContext().emitError(
          "dlhybrid-verify: wrong motion of code in function '" + MF.getName() +
          "', " + toString(std::move(Fault)));
  State.Before.reset();
  return false;
}

const RegisterPass<MotionState> StateInfo("dlhybrid-motion-state",
                                          "DLHybrid Motion Checker State",
                                          false, true);

} // namespace

char &TakeMotionSnapshotID = definePass<takeSnapshot>(
    "dlhybrid-motion-snapshot", "DLHybrid Motion Snapshot");
char &CheckMotionID =
    definePass<checkMotion>("dlhybrid-check-motion", "DLHybrid Motion Checker");

} // namespace dlhybrid::checker
