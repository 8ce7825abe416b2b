#include "dlhybrid/Checker/Checker.h"
#include "Facts/Messages.h"
#include "Facts/TargetFacts.h"
#include "Frame/FrameProof.h"
#include "Values/ExclusivePairs.h"
#include "Values/Prover.h"
#include "Values/Translate.h"
#include "dlhybrid/CodeGen/Served.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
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

/// What the two passes of one pipeline share. The passes between them would
/// throw an ordinary analysis away.
class CheckerState : public ImmutablePass {
public:
  static inline char ID = 0;
  CheckerState() : ImmutablePass(ID) {}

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

class CheckerPass : public MachineFunctionPass {
protected:
  using MachineFunctionPass::MachineFunctionPass;

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<CheckerState>();
    AU.addRequired<SlotIndexesWrapperPass>();
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  CheckerState &state() const { return getAnalysis<CheckerState>(); }
  const SlotIndexes &indexes() const {
    return getAnalysis<SlotIndexesWrapperPass>().getSI();
  }
};

class TakeSnapshot : public CheckerPass {
public:
  static inline char ID = 0;
  TakeSnapshot() : CheckerPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    state().dropSnapshot(MF);
    if (isToBeVerified(MF.getFunction()))
      state().Before.emplace(MF, indexes());
    return false;
  }
};

class CheckAllocation : public CheckerPass {
public:
  static inline char ID = 0;
  CheckAllocation() : CheckerPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    // Some targets rewrite a few register classes at a time.
    if (!MF.getProperties().hasNoVRegs())
      return false;
    if (!MF.getProperties().hasFailedRegAlloc() &&
        isToBeVerified(MF.getFunction()))
      if (Error E = checkFunction(MF))
        MF.getFunction().getContext().emitError(
            "dlhybrid-verify: wrong register allocation in function '" +
            MF.getName() + "', " + toString(std::move(E)));
    state().dropSnapshot(MF);
    return false;
  }

private:
  Error checkFunction(MachineFunction &MF) {
    const std::optional<Snapshot> &Before = state().Before;
    if (!Before || !Before->isOf(MF))
      return createStringError("whose original code was never seen");
    // LLVM shares no slots in a function that calls setjmp.
    auto *Stacks = MF.exposesReturnsTwice()
                       ? nullptr
                       : getAnalysisIfAvailable<LiveStacksWrapperLegacy>();
    return check(MF, *Before, indexes(), Stacks ? &Stacks->getLS() : nullptr,
                 state().shapesFor(MF));
  }
};

class FramePass : public MachineFunctionPass {
protected:
  using MachineFunctionPass::MachineFunctionPass;

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.addRequired<CheckerState>();
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }
  CheckerState &state() const { return getAnalysis<CheckerState>(); }
  static void report(const MachineFunction &MF, Error Fault) {
    MF.getFunction().getContext().emitError(
        "dlhybrid-verify: wrong frame in function '" + MF.getName() + "', " +
        toString(std::move(Fault)));
  }
};

class TakeFrameSnapshot : public FramePass {
public:
  static inline char ID = 0;
  TakeFrameSnapshot() : FramePass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (isToBeVerified(MF.getFunction()))
      state().BeforePrologue = FrameSnapshot(MF);
    return false;
  }
};

class CheckFrame : public FramePass {
public:
  static inline char ID = 0;
  CheckFrame() : FramePass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    FrameSnapshot Before = std::exchange(state().BeforePrologue, {});
    if (MF.getProperties().hasFailedRegAlloc() ||
        !isToBeVerified(MF.getFunction()) || !needsFrameProof(MF, Before))
      return false;
    if (Error E = proveNewFrame(MF, Before))
      report(MF, std::move(E));
    else
      state().AwaitFinalProof.insert(&MF.getFunction());
    return false;
  }
};

class CheckFinalFrame : public FramePass {
public:
  static inline char ID = 0;
  CheckFinalFrame() : FramePass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (state().AwaitFinalProof.erase(&MF.getFunction()))
      if (Error E = proveFinalFrame(MF))
        report(MF, std::move(E));
    return false;
  }
};

const RegisterPass<TakeFrameSnapshot>
    FrameSnapshotInfo("dlhybrid-frame-snapshot", "DLHybrid Frame Snapshot");
const RegisterPass<CheckFrame> FrameCheckInfo("dlhybrid-check-frame",
                                              "DLHybrid Frame Checker");
const RegisterPass<CheckFinalFrame>
    FinalFrameCheckInfo("dlhybrid-check-final-frame",
                        "DLHybrid Final Frame Checker");
const RegisterPass<CheckerState>
    StateInfo("dlhybrid-checker-state", "DLHybrid Checker State", false, true);
const RegisterPass<TakeSnapshot> SnapshotInfo("dlhybrid-snapshot",
                                              "DLHybrid Checker Snapshot");
const RegisterPass<CheckAllocation> CheckInfo("dlhybrid-check",
                                              "DLHybrid Checker");

} // namespace

char &TakeSnapshotID = TakeSnapshot::ID;
char &CheckAllocationID = CheckAllocation::ID;
char &TakeFrameSnapshotID = TakeFrameSnapshot::ID;
char &CheckFrameID = CheckFrame::ID;
char &CheckFinalFrameID = CheckFinalFrame::ID;

} // namespace dlhybrid::checker
