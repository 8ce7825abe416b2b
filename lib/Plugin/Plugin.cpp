// Puts the allocator into the host's code generator.
//
// Naming an allocator with -regalloc makes LLVM drop other passes, among them
// the one that configures AMX tiles. So either way in, the plugin leaves that
// option at "default" and makes itself the default allocator.
#include "GreedyFallback.h"
#include "HostOptions.h"
#include "ModuleEdit.h"
#include "OptOuts.h"
#include "Options.h"

#include "dlhybrid/CodeGen/LLVMCompat.h"
#include "dlhybrid/CodeGen/Served.h"
#include "dlhybrid/Pipeline/Pipeline.h"

#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"

#include <atomic>
#include <mutex>

using namespace dlhybrid;
using namespace llvm;

namespace {

std::atomic<bool> IsPassPlugin;

/// Guards the host's options.
std::mutex ChoiceLock;

/// The default allocator is global, but one process may build pipelines for
/// many levels and targets, on many threads.
thread_local bool IsPlainO0, IsOurTarget;

PassSettings settingsOf(const Function &F) { return optionsOf(F).Pass; }

FunctionPass *createAllocator() {
  if (IsPlainO0)
    return createFastRegisterAllocator();
  if (!IsOurTarget)
    return createGreedyRegisterAllocator();
  return withGreedyFallback(createAllocatorPass(settingsOf));
}

RegisterRegAlloc Registration("dlhybrid", "LSTM-guided register allocator",
                              createAllocator);

/// Returns whether the user asked for this allocator.
bool takeOver() {
  if (namedAllocator() == "dlhybrid") {
    regallocOption().reset();
    if (IsOurTarget)
      hostOption<cl::opt<cl::boolOrDefault>>("optimize-regalloc") =
          cl::BOU_TRUE;
  } else if (!IsPassPlugin || namedAllocator() != "default") {
    return false;
  }
  RegisterRegAlloc::setDefault(createAllocator);
  return true;
}

/// "No" is not final: a linker may generate code for one module before another
/// loads us as a pass plugin.
bool isChosen() {
  static bool HasTakenOver = false;
  std::scoped_lock Guard(ChoiceLock);
  HasTakenOver = HasTakenOver || takeOver();
  return HasTakenOver;
}

std::unique_ptr<BranchScorer> createBranchScorer(const Function &F) {
  if (!isServed(F))
    return nullptr;
  auto Create = optionsOf(F).Frequencies.CreateScorer;
  return Create ? Create() : nullptr;
}

/// The module's own triple may be missing, or overridden by llc.
void prepareForAllocation(Module &Unit, const Triple &Target) {
  bool IsSupported = isSupportedTarget(Target);
  markOptOuts(Unit);
  warnOfOtherTarget(Unit, Target);
  if (IsSupported)
    applyBisectionStep(Unit);
  remarkOnOptOuts(Unit);
  if (!IsSupported)
    return;
  recordOptions(Unit, /*IsForLinker=*/false);
  if (!IsPassPlugin || hasCompilerStamp(Unit))
    stampModule(Unit);
}

void configurePipeline(TargetMachine &Machine, PassManagerBase &Passes,
                       TargetPassConfig *Config) {
  IsOurTarget = isSupportedTarget(Machine.getTargetTriple());
  bool IsChosen = isChosen();
  if (IsChosen || IsPassPlugin)
    Passes.add(new CodeGenEdit(eraseLtoReminder));
  IsPlainO0 = !Config->getOptimizeRegAlloc();
  // llc can give the predictions to another allocator, to show each one's
  // share.
  if (!IsChosen && !IsPassPlugin && !IsPlainO0 && IsOurTarget &&
      pluginOptions().NamesFrequencies)
    addOurPasses(Passes, *Config, {createBranchScorer});
  if (!IsChosen || IsPlainO0)
    return;
  loadModels();
  Passes.add(new CodeGenEdit([&Machine](Module &Unit) {
    prepareForAllocation(Unit, Machine.getTargetTriple());
  }));
  if (IsOurTarget)
    addOurPasses(Passes, *Config,
                 {createBranchScorer, /*IsOurAllocator=*/true,
                  /*HasChecker=*/true, settingsOf});
}

RegisterTargetPassConfigCallback Callback(configurePipeline);

/// The linker sees none of the compiler's options, so the bitcode must hold
/// what they decide.
void prepareForLinker(Module &Unit, bool IsOptimized) {
  markOptOuts(Unit);
  if (std::scoped_lock Guard(ChoiceLock);
      !is_contained({"default", "dlhybrid"}, namedAllocator()))
    markAllSkipped(Unit, ("-regalloc=" + namedAllocator()).str());
  if (IsOptimized)
    warnOfOtherTarget(Unit, Unit.getTargetTriple());
  remarkOnOptOuts(Unit);
  if (!isSupportedTarget(Unit.getTargetTriple()))
    return;
  recordOptions(Unit, /*IsForLinker=*/true);
  tagForCaches(Unit);
  if (IsOptimized && !pluginOptions().Quiet)
    addLtoReminder(Unit);
}

void registerPasses(PassBuilder &Builder) {
  refuseNewPassManager();
  // Reports bad options even where this compiler generates no code.
  pluginOptions();
  // The optimizer's clones of a function inherit its mark.
  Builder.registerPipelineStartEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(OptimizerEdit(markOptOuts));
      });
  Builder.registerOptimizerLastEPCallback([](ModulePassManager &Passes,
                                             OptimizationLevel Level,
                                             ThinOrFullLTOPhase Phase) {
    if (Phase == ThinOrFullLTOPhase::ThinLTOPreLink ||
        Phase == ThinOrFullLTOPhase::FullLTOPreLink)
      Passes.addPass(OptimizerEdit([Level](Module &Unit) {
        prepareForLinker(Unit, Level.getSpeedupLevel());
      }));
  });
}

} // namespace

extern "C" PassPluginLibraryInfo llvmGetPassPluginInfo() {
  IsPassPlugin = true;
  return {LLVM_PLUGIN_API_VERSION, "DLHybrid", DLHYBRID_VERSION,
          registerPasses};
}
