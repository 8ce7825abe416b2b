#include "Frame/DeadEnds.h"
#include "Frame/FramePlacement.h"
#include "Frame/UnwindTable.h"
#include "Function/Eligibility.h"

#include "dlhybrid/CodeGen/Passes.h"
#include "dlhybrid/CodeGen/PlacedFrame.h"
#include "dlhybrid/Support/MachinePass.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachinePostDominators.h"

using namespace dlhybrid;
using namespace llvm;

#define DEBUG_TYPE "dlhybrid"
ALWAYS_ENABLED_STATISTIC(NumFramesMoved, "Frames moved to edges");
ALWAYS_ENABLED_STATISTIC(NumFramesStuck,
                         "Frames whose code could not be moved");

namespace {

struct SharedState : PassState<SharedState> {
  std::optional<FramePlacement> Unfinished;
  /// LLVM's tables for sections are often wrong. So we take over such a frame
  /// even if it stays at the entry.
  bool TakesAnyFrame = false;
};

void renewAnalyses(MachineFunction &MF, MachineDominatorTree &Dominators,
                   MachineLoopInfo &Loops,
                   MachineBlockFrequencyInfo &Frequencies, Pass &Self) {
  Dominators.recalculate(MF);
  Loops.calculate(Dominators);
  Frequencies.calculate(MF, *Frequencies.getMBPI(), Loops);
  if (auto *Post =
          Self.getAnalysisIfAvailable<MachinePostDominatorTreeWrapperPass>())
    Post->getPostDomTree().recalculate(MF);
}

bool placeFrame(MachineFunction &MF, MachineDominatorTreeWrapperPass &,
                MachineLoopInfoWrapperPass &,
                MachineBlockFrequencyInfoWrapperPass &Frequencies,
                SharedState &State) {
  State.TakesAnyFrame = mayGetSections(MF) && canPlaceFrameFreely(MF) &&
                        !MF.getProperties().hasFailedRegAlloc();
  State.Unfinished = FramePlacement::prepare(MF, Frequencies.getMBFI());
  return State.Unfinished.has_value();
}

/// The placement is built so that this succeeds. If a pass of LLVM's has undone
/// that, the code is wrong and must not be used.
std::optional<FrameStates> followOrReport(const MachineFunction &MF) {
  Expected<FrameStates> States = FrameStates::follow(MF);
  if (States)
    return std::move(*States);
  MF.getFunction().getContext().emitError(
      "dlhybrid: internal error in function '" + MF.getName() + "', " +
      toString(States.takeError()));
  return std::nullopt;
}

bool finishFrame(MachineFunction &MF,
                 MachineDominatorTreeWrapperPass &Dominators,
                 MachineLoopInfoWrapperPass &Loops,
                 MachineBlockFrequencyInfoWrapperPass &Frequencies,
                 SharedState &State, Pass &Self) {
  std::optional<FramePlacement> Placement =
      std::exchange(State.Unfinished, std::nullopt);
  MF.getFunction().removeFnAttr(PlacedFrameAttribute);
  bool HasMoved = Placement && Placement->finish(MF);
  if (Placement)
    ++(HasMoved ? NumFramesMoved : NumFramesStuck);
  if (!HasMoved && (!State.TakesAnyFrame ||
                    errorToBool(FrameStates::follow(MF).takeError())))
    return Placement.has_value();
  MF.getFunction().addFnAttr(PlacedFrameAttribute);
  if (any_of(MF, isDeadEnd))
    if (std::optional<FrameStates> States = followOrReport(MF))
      markDeadEnds(MF, *States);
  renewAnalyses(MF, Dominators.getDomTree(), Loops.getLI(),
                Frequencies.getMBFI(), Self);
  return true;
}

bool finishUnwindTable(MachineFunction &MF) {
  if (!hasPlacedFrame(MF))
    return false;
  unmarkDeadEnds(MF);
  if (std::optional<FrameStates> States = followOrReport(MF))
    writeUnwindTable(MF, *States);
  return true;
}

const RegisterPass<SharedState> StateInfo("dlhybrid-frame-state",
                                          "DLHybrid Frame State", false, true);

} // namespace

char &dlhybrid::PlaceFrameID = definePass<placeFrame>(
    "dlhybrid-place-frame", "Choose edges for the frame");
char &dlhybrid::FinishFrameID = definePass<finishFrame>(
    "dlhybrid-finish-frame", "Put the frame on its edges");
char &dlhybrid::WriteUnwindTableID = definePass<finishUnwindTable>(
    "dlhybrid-write-unwind-table", "Write the unwind table");
