#include "dlhybrid/Checker/Checker.h"
#include "Facts/Messages.h"
#include "Facts/TargetFacts.h"
#include "Frame/FrameProof.h"
#include "Values/ExclusivePairs.h"
#include "Values/Prover.h"
#include "Values/Translate.h"
#include "dlhybrid/CodeGen/Served.h"
#include "dlhybrid/Support/MachinePass.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/Target/TargetMachine.h"

using namespace llvm;

namespace dlhybrid::checker {
namespace {

Error explain(const BadRead &Bad, const Cells &Map,
              const TargetRegisterInfo &TRI) {
  const Read &R = Bad.Failed;
  std::string Source = Map.describe(R.Location);
  SmallVector<std::string> Holders;
  for (Cell Holder : Bad.Holders)
    if (std::string Place = Map.describe(Holder); !Place.empty())
      Holders.push_back(Place);
  return faultAt(*R.Emitted,
                 "does not find " +
                     describeValue(R.Original->getOperand(R.Operand), TRI) +
                     " in " + (Source.empty() ? "its operand" : Source) + "; " +
                     (Holders.empty() ? "no place holds all of it on every path"
                                      : "it is in " + join(Holders, " and ")));
}

Error check(MachineFunction &MF, const Snapshot &Before,
            const SlotIndexes &Indexes, const LiveStacks *Stacks,
            const RegisterShapes &Shapes) {
  Program P;
  Cells Map(MF, Before, Shapes, P);
  if (Error E = translate(MF, Before, Indexes, Stacks, Map, P))
    return E;
  if (std::optional<BadRead> Bad = findBadRead(P))
    return explain(*Bad, Map, Shapes.TRI);
  return checkExclusivePairs(MF, Before, Indexes, Shapes);
}

class CheckerState : public PassState<CheckerState> {
public:
  const RegisterShapes &shapesFor(const MachineFunction &MF) {
    const TargetRegisterInfo *TRI = MF.getSubtarget().getRegisterInfo();
    std::unique_ptr<RegisterShapes> &Entry = Shapes[TRI];
    if (!Entry)
      Entry = std::make_unique<RegisterShapes>(*TRI, narrowWritesMerge(MF));
    return *Entry;
  }

  void dropSnapshot(MachineFunction &MF) {
    if (Before && Before->isOf(MF))
      Before->release(MF);
    Before.reset();
  }

  std::optional<Snapshot> Before;
  FrameSnapshot BeforePrologue;
  /// The outliner may have all functions wait before their last passes.
  DenseSet<const Function *> AwaitFinalProof;

private:
  DenseMap<const TargetRegisterInfo *, std::unique_ptr<RegisterShapes>> Shapes;
};

bool takeSnapshot(MachineFunction &MF, CheckerState &State,
                  SlotIndexesWrapperPass &Indexes) {
  State.dropSnapshot(MF);
  if (isToBeVerified(MF.getFunction()))
    State.Before.emplace(MF, Indexes.getSI());
  return false;
}

Error checkFunction(MachineFunction &MF, CheckerState &State,
                    const SlotIndexes &Indexes, Pass &Self) {
  if (!State.Before || !State.Before->isOf(MF))
    return createStringError("whose original code was never seen");
  // LLVM shares no slots in a function that calls setjmp.
  auto *Stacks = MF.exposesReturnsTwice()
                     ? nullptr
                     : Self.getAnalysisIfAvailable<LiveStacksWrapperLegacy>();
  return check(MF, *State.Before, Indexes, Stacks ? &Stacks->getLS() : nullptr,
               State.shapesFor(MF));
}

bool checkAllocation(MachineFunction &MF, CheckerState &State,
                     SlotIndexesWrapperPass &Indexes, Pass &Self) {
  // Some targets rewrite a few register classes at a time.
  if (!MF.getProperties().hasNoVRegs())
    return false;
  if (!MF.getProperties().hasFailedRegAlloc() &&
      isToBeVerified(MF.getFunction()))
    if (Error E = checkFunction(MF, State, Indexes.getSI(), Self))
      MF.getFunction().getContext().emitError(
          "dlhybrid-verify: wrong register allocation in function '" +
          MF.getName() + "', " + toString(std::move(E)));
  State.dropSnapshot(MF);
  return false;
}

void reportFrame(const MachineFunction &MF, Error Fault) {
  MF.getFunction().getContext().emitError(
      "dlhybrid-verify: wrong frame in function '" + MF.getName() + "', " +
      toString(std::move(Fault)));
}

bool takeFrameSnapshot(MachineFunction &MF, CheckerState &State) {
  if (isToBeVerified(MF.getFunction()))
    State.BeforePrologue = FrameSnapshot(MF);
  return false;
}

bool checkFrame(MachineFunction &MF, CheckerState &State) {
  FrameSnapshot Before = std::exchange(State.BeforePrologue, {});
  if (MF.getProperties().hasFailedRegAlloc() ||
      !isToBeVerified(MF.getFunction()) || !needsFrameProof(MF, Before))
    return false;
  if (Error E = proveNewFrame(MF, Before))
    reportFrame(MF, std::move(E));
  else
    State.AwaitFinalProof.insert(&MF.getFunction());
  return false;
}

bool checkFinalFrame(MachineFunction &MF, CheckerState &State) {
  if (State.AwaitFinalProof.erase(&MF.getFunction()))
    if (Error E = proveFinalFrame(MF))
      reportFrame(MF, std::move(E));
  return false;
}

const RegisterPass<CheckerState>
    StateInfo("dlhybrid-checker-state", "DLHybrid Checker State", false, true);

} // namespace

char &TakeSnapshotID =
    definePass<takeSnapshot>("dlhybrid-snapshot", "DLHybrid Checker Snapshot");
char &CheckAllocationID =
    definePass<checkAllocation>("dlhybrid-check", "DLHybrid Checker");
char &TakeFrameSnapshotID = definePass<takeFrameSnapshot>(
    "dlhybrid-frame-snapshot", "DLHybrid Frame Snapshot");
char &CheckFrameID =
    definePass<checkFrame>("dlhybrid-check-frame", "DLHybrid Frame Checker");
char &CheckFinalFrameID = definePass<checkFinalFrame>(
    "dlhybrid-check-final-frame", "DLHybrid Final Frame Checker");

} // namespace dlhybrid::checker
