#ifndef DLHYBRID_PIPELINE_PIPELINE_H
#define DLHYBRID_PIPELINE_PIPELINE_H

#include "dlhybrid/CodeGen/PassSettings.h"
#include "dlhybrid/Frequency/PredictionPasses.h"

#include "llvm/CodeGen/TargetPassConfig.h"

namespace dlhybrid {

/// Another allocator can be given the predictions, or the checker, alone.
struct PipelineParts {
  /// Null leaves the frequencies to LLVM.
  BranchScorerFactory CreateScorer = nullptr;
  bool IsOurAllocator = false;
  bool HasChecker = false;
  /// Only our allocator needs it.
  PassSettings (*SettingsOf)(const llvm::Function &) = nullptr;
  /// Passes that move instructions, and blocks, to test the checker.
  llvm::AnalysisID OtherMotion = nullptr, OtherOrder = nullptr;
};

/// Call it before the host builds its pipeline.
void addOurPasses(llvm::legacy::PassManagerBase &Passes,
                  llvm::TargetPassConfig &Config, const PipelineParts &Parts);

} // namespace dlhybrid

#endif
