// A function that is left to LLVM must meet the analyses as greedy's pipeline
// leaves them. So these passes preserve all, and renew what they spoil.
#include "dlhybrid/CodeGen/FramePasses.h"
#include "Frame/FramePlacement.h"
#include "Frame/UnwindTable.h"

#include "dlhybrid/CodeGen/PlacedFrame.h"

#include "llvm/CodeGen/CFIFixup.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/CodeGen/MachinePostDominators.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

/// What the passes of one pipeline share.
struct FrameState : ImmutablePass {
  static inline char ID = 0;
  FrameState() : ImmutablePass(ID) {}

  std::optional<FramePlacement> Unfinished;
};

struct FramePass : MachineFunctionPass {
  using MachineFunctionPass::MachineFunctionPass;

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addRequired<FrameState>();
    Usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }
  FrameState &state() const { return getAnalysis<FrameState>(); }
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
    state().Unfinished = FramePlacement::prepare(MF, frequencies());
    return state().Unfinished.has_value();
  }
};

struct FinishFrame : BlockEditingPass {
  static inline char ID = 0;
  FinishFrame() : BlockEditingPass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    std::optional<FramePlacement> Placement =
        std::exchange(state().Unfinished, std::nullopt);
    if (!Placement) {
      MF.getFunction().removeFnAttr(PlacedFrameAttribute);
      return false;
    }
    Placement->finish(MF);
    renewAnalyses(MF);
    MF.getFunction().addFnAttr(PlacedFrameAttribute);
    return true;
  }
};

struct RepairUnwindTable : FramePass {
  static inline char ID = 0;
  RepairUnwindTable() : FramePass(ID) {}

  bool runOnMachineFunction(MachineFunction &MF) override {
    if (!hasPlacedFrame(MF))
      return false;
    repairUnwindTable(MF);
    return true;
  }
};

const RegisterPass<FrameState> StateInfo("dlhybrid-frame-state",
                                         "DLHybrid Frame State", false, true);
const RegisterPass<PlaceFrame> PlaceInfo("dlhybrid-place-frame",
                                         "Choose edges for the frame");
const RegisterPass<FinishFrame> FinishInfo("dlhybrid-finish-frame",
                                           "Put the frame on its edges");
const RegisterPass<RepairUnwindTable> RepairInfo("dlhybrid-repair-unwind-table",
                                                 "Repair the unwind table");

} // namespace

void dlhybrid::addFramePasses(TargetPassConfig &Config) {
  // A pipeline that is cut in two would lose what the passes share.
  if (TargetPassConfig::hasLimitedCodeGenPipeline() ||
      Config.getOptLevel() == CodeGenOptLevel::None)
    return;
  Config.insertPass(&ShrinkWrapID, &PlaceFrame::ID);
  Config.insertPass(&PrologEpilogCodeInserterID, &FinishFrame::ID);
  // A target without this pass follows the control flow, and needs no help.
  Config.insertPass(&CFIFixup::ID, &RepairUnwindTable::ID);
}
