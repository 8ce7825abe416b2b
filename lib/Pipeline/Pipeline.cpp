// Every pass that we add to work on a function, in the order in which they run.
// Passes that follow the same one of LLVM's run in the order of their lines.
//
// Before all of them, Plugin.cpp edits the module's attributes and stamps: it
// marks the functions that are left to LLVM, and records the options.
#include "dlhybrid/Pipeline/Pipeline.h"

#include "dlhybrid/Checker/Checker.h"
#include "dlhybrid/CodeGen/LLVMCompat.h"
#include "dlhybrid/CodeGen/Passes.h"

#include "llvm/CodeGen/Passes.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/PassInfo.h"
#include "llvm/Target/CGPassBuilderOption.h"
#include "llvm/Target/TargetMachine.h"

using namespace dlhybrid;
using namespace dlhybrid::checker;
using namespace llvm;

/// Null if the host was built without its target.
static AnalysisID targetPass(StringRef Name) {
  const PassInfo *Info = Pass::lookupPassInfo(Name);
  return Info ? Info->getTypeInfo() : nullptr;
}

static bool hasOutliner(TargetPassConfig &Config) {
  const TargetOptions &Target = Config.getTM<TargetMachine>().Options;
  RunOutliner Asked = getCGPassBuilderOption().EnableMachineOutliner;
  return Target.EnableMachineOutliner &&
         Config.getOptLevel() != CodeGenOptLevel::None &&
         (Asked == RunOutliner::TargetDefault
              ? Target.SupportsDefaultOutlining
              : Asked != RunOutliner::NeverOutline);
}

void dlhybrid::addOurPasses(legacy::PassManagerBase &Passes,
                            TargetPassConfig &Config,
                            const PipelineParts &Parts) {
  bool Predicts = Parts.CreateScorer, Ours = Parts.IsOurAllocator,
       Checks = Parts.HasChecker;
  bool Optimizes = Ours && Config.getOptLevel() != CodeGenOptLevel::None;
  bool Fuses =
      Ours && canFuseCopies(Config.getTM<TargetMachine>().getTargetTriple());
  // A pipeline that is cut in two would lose what our passes share.
  bool IsWhole = !TargetPassConfig::hasLimitedCodeGenPipeline();
  bool Frames = Optimizes && IsWhole;
  auto After = [&](AnalysisID Anchor, AnalysisID Added, bool IsWanted) {
    if (Anchor && IsWanted)
      Config.insertPass(Anchor, Added);
  };

  // Only x86-64 has instructions that take a register or memory alike, and
  // jumps of two sizes.
  bool OptimizesX86 =
      Optimizes && Config.getTM<TargetMachine>().getTargetTriple().isX86();
  if (OptimizesX86)
    Passes.add(createAsmRegisterPass());

  // Branches are predicted on the IR as the optimizer left it. The result is
  // handed over once there are machine blocks, before anything reads it.
  if (Predicts)
    Passes.add(createPredictionPass(Parts.CreateScorer));
  After(&FinalizeISelID, &WeighEdgesID, Predicts);

  // The last pass before sinking, where debug values must not be in the way.
  After(&MachineCSELegacyID, &DebugAfterLabelsID, Ours);

  // SSA form is about to end. Unlikely edges get blocks, which will take the
  // copies of phis. Debug values move to registers that coalescing will keep.
  After(&DetectDeadLanesID, &EdgeSplittingID, Optimizes);
  After(&DetectDeadLanesID, &DebugForwardingID, Ours);
  After(&DetectDeadLanesID, &DebugAfterLabelsID, Ours);

  // Any earlier, and LLVM's peephole pass would fold such an input, wrongly.
  After(&MachineSchedulerID, &AsmMemoryID, OptimizesX86);

  // The scheduler and our own motion, which has the last word on the order, may
  // reorder a variable's assignments. So those are numbered first. Afterwards,
  // debug values are still there to give names.
  After(&RenameIndependentSubregsID, &NumberAssignmentsID, Ours);
  After(&MachineSchedulerID, &TakeMotionSnapshotID, Checks);
  if (Optimizes)
    Config.insertPass(&MachineSchedulerID, createMotionPass(Parts.SettingsOf));
  After(&MachineSchedulerID, Parts.OtherMotion, Parts.OtherMotion);
  After(&MachineSchedulerID, &CheckMotionID, Checks);
  if (Ours)
    Config.insertPass(&MachineSchedulerID,
                      createSourceNamePass(Parts.SettingsOf));
  After(&MachineSchedulerID, &OrderAssignmentsID, Ours);

  // The checker needs the code as the allocator will see it. Each target has
  // one more pass that may edit it.
  After(&MachineSchedulerID, &TakeSnapshotID, Checks);
  After(targetPass(compat::TileConfigPass), &TakeSnapshotID, Checks);
  After(targetPass("aarch64-post-coalescer-pass"), &TakeSnapshotID, Checks);

  // AllocatorPass runs here, as the host's default allocator: it extracts a
  // problem, allocates, and emits the plan.

  // Registers are now known. Copies fuse with two-address instructions, and
  // those of tuples that LLVM cannot copy are split. The proof covers both.
  After(&VirtRegRewriterID, &CopyFusionID, Fuses);
  After(&VirtRegRewriterID, &TupleCopiesID, Ours);
  After(&VirtRegRewriterID, &CheckAllocationID, Checks);

  // Our choice of edges for the frame overrides shrink-wrapping's, which not
  // every pipeline has. LLVM writes the frame's code, and we put it there.
  After(&FixupStatepointCallerSavedID, &TakeFrameSnapshotID, Checks);
  After(&ShrinkWrapID, &PlaceFrameID, Frames);
  After(&ShrinkWrapID, &TakeFrameSnapshotID, Checks);
  After(&PrologEpilogCodeInserterID, &FinishFrameID, Frames);
  After(&PrologEpilogCodeInserterID, &CheckFrameID, Checks);

  // Debug values must not sway the passes from Start to End, and must end up
  // beside the writes that they name.
  auto HideDebugValues = [&](AnalysisID Start, AnalysisID End) {
    After(Start, &PinDebugValuesID, Ours);
    After(Start, &HideDebugID, Ours && IsWhole);
    After(End, &ShowDebugID, Ours && IsWhole);
    After(End, &PutBackDebugValuesID, Ours);
  };
  // AArch64 pairs and schedules instructions.
  HideDebugValues(targetPass("aarch64-expand-pseudo"),
                  &GCMachineCodeAnalysisID);
  // In between, its hardening splits edges. That takes the function's only
  // delegate, which the hiding needs too.
  After(targetPass("kcfi"), &ShowDebugID, Ours && IsWhole);
  After(targetPass("aarch64-speculation-hardening"), &HideDebugID,
        Ours && IsWhole);

  // Blocks are about to be ordered and aligned, which calls for other odds than
  // allocation did.
  After(&GCMachineCodeAnalysisID, &WeighForLayoutID, Predicts);

  // Side paths then move back to where short jumps reach them.
  After(&MachineBlockPlacementID, &NoteOrderID, Checks);
  After(&MachineBlockPlacementID, &ShortJumpsID, OptimizesX86);
  After(&MachineBlockPlacementID, Parts.OtherOrder, Parts.OtherOrder);
  After(&MachineBlockPlacementID, &CheckOrderID, Checks);

  // At -O3 AArch64 pairs again. x86-64 chooses between lea and add.
  if (Config.getTM<TargetMachine>().getTargetTriple().isAArch64() &&
      Config.getOptLevel() == CodeGenOptLevel::Aggressive)
    HideDebugValues(&PatchableFunctionID, &MachineCopyPropagationID);
  HideDebugValues(targetPass("x86-fixup-bw-insts"), &FuncletLayoutID);

  // LLVM next deletes the reloads that only fake uses seem to read, and then
  // adds debug values of its own. Ours replace those.
  After(&FuncletLayoutID, &ReloadKeepingID, Ours);
  After(&FuncletLayoutID, &MarkAssignmentsID, Ours);
  After(&FuncletLayoutID, &NoteLoadsID, Checks);
  After(&RemoveLoadsIntoFakeUsesID, &CheckLoadsID, Checks);
  // The outliner would delete some of them.
  After(hasOutliner(Config) ? targetPass("machine-outliner")
                            : &LiveDebugValuesID,
        &DebugLocationsID, Ours);

  // That is the last pass that edits code, on both targets.
  After(&UnpackMachineBundlesID, &WriteUnwindTableID, Frames);
  After(&UnpackMachineBundlesID, &CheckFinalFrameID, Checks);
}
