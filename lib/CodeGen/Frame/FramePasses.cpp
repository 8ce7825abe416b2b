// A function that is left to LLVM must meet the analyses as greedy's pipeline
// leaves them. So these passes preserve all, and renew what they spoil.
#include "Frame/DeadEnds.h"
#include "Frame/FramePlacement.h"
#include "Frame/UnwindTable.h"
#include "Function/Eligibility.h"

#include "dlhybrid/CodeGen/Passes.h"
#include "dlhybrid/CodeGen/PlacedFrame.h"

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

/// What the passes of one pipeline share.
struct SharedState : ImmutablePass {
  static inline char ID = 0;
  SharedState() : ImmutablePass(ID) {}

  std::optional<FramePlacement> Unfinished;
  /// LLVM's tables for sections are often wrong. So we take over such a frame
  /// even if it stays at the entry.
  bool TakesAnyFrame = false;
};

struct FramePass : MachineFunctionPass {
  using MachineFunctionPass::MachineFunctionPass;

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addRequired<SharedState>();
    Usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }
  SharedState &state() const { return getAnalysis<SharedState>(); }
};

struct BlockEditingPass : FramePass {
  using FramePass::FramePass;

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addRequired<MachineDominatorTreeWrapperPass>();
    Usage.addRequired<MachineLoopInfoWrapperPass>();
    Usage.addRequired<MachineBlockFrequencyInfoWrapperPass>();
    FramePass::getAnalysisUsage(Usage);
  }
  MachineBlockFrequencyInfo &frequencies() const {
    return getAnalysis<MachineBlockFrequencyInfoWrapperPass>().getMBFI();
  }
  void renewAnalyses(MachineFunction &MF) const {
    auto &Dominators =
        getAnalysis<MachineDominatorTreeWrapperPass>().getDomTree();
    auto &Loops = getAnalysis<MachineLoopInfoWrapperPass>().getLI();
    Dominators.recalculate(MF);
    Loops.calculate(Dominators);
    frequencies().calculate(MF, *frequencies().getMBPI(), Loops);
    if (auto *Post =
            getAnalysisIfAvailable<MachinePostDominatorTreeWrapperPass>())
      Post->getPostDomTree().recalculate(MF);
  }
};

struct PlaceFrame : BlockEditingPass {
  static inline char ID = 0;
  PlaceFrame() : BlockEditingPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    state().TakesAnyFrame = mayGetSections(MF) && canPlaceFrameFreely(MF) &&
                            !MF.getProperties().hasFailedRegAlloc();
    state().Unfinished = FramePlacement::prepare(MF, frequencies());
    return state().Unfinished.has_value();
  }
};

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

struct FinishFrame : BlockEditingPass {
  static inline char ID = 0;
  FinishFrame() : BlockEditingPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    std::optional<FramePlacement> Placement =
        std::exchange(state().Unfinished, std::nullopt);
    MF.getFunction().removeFnAttr(PlacedFrameAttribute);
    bool HasMoved = Placement && Placement->finish(MF);
    if (Placement)
      ++(HasMoved ? NumFramesMoved : NumFramesStuck);
    if (!HasMoved && (!state().TakesAnyFrame ||
                      errorToBool(FrameStates::follow(MF).takeError())))
      return Placement.has_value();
    MF.getFunction().addFnAttr(PlacedFrameAttribute);
    if (any_of(MF, isDeadEnd))
      if (std::optional<FrameStates> States = followOrReport(MF))
        markDeadEnds(MF, *States);
    renewAnalyses(MF);
    return true;
  }
};

struct WriteUnwindTable : FramePass {
  static inline char ID = 0;
  WriteUnwindTable() : FramePass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (!hasPlacedFrame(MF))
      return false;
    unmarkDeadEnds(MF);
    if (std::optional<FrameStates> States = followOrReport(MF))
      writeUnwindTable(MF, *States);
    return true;
  }
};

const RegisterPass<SharedState> StateInfo("dlhybrid-frame-state",
                                          "DLHybrid Frame State", false, true);
const RegisterPass<PlaceFrame> PlaceInfo("dlhybrid-place-frame",
                                         "Choose edges for the frame");
const RegisterPass<FinishFrame> FinishInfo("dlhybrid-finish-frame",
                                           "Put the frame on its edges");
const RegisterPass<WriteUnwindTable> WriteInfo("dlhybrid-write-unwind-table",
                                               "Write the unwind table");

} // namespace

char &dlhybrid::PlaceFrameID = PlaceFrame::ID;
char &dlhybrid::FinishFrameID = FinishFrame::ID;
char &dlhybrid::WriteUnwindTableID = WriteUnwindTable::ID;
