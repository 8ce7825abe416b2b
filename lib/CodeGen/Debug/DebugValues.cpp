#include "Debug/DebugValues.h"
#include "dlhybrid/CodeGen/DebugPasses.h"

#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/PassInfo.h"
#include "llvm/PassRegistry.h"

using namespace llvm;

void dlhybrid::addDebugValuePasses(TargetPassConfig &Config) {
  Config.insertPass(&DetectDeadLanesID, &DebugForwardingID);
  Config.insertPass(&RenameIndependentSubregsID, &NumberAssignmentsID);
  Config.insertPass(&MachineSchedulerID, &OrderAssignmentsID);

  Config.insertPass(&ExpandPostRAPseudosID, &DebugShieldID);
  if (const PassInfo *Expansion = PassRegistry::getPassRegistry()->getPassInfo(
          StringRef("aarch64-expand-pseudo")))
    Config.insertPass(Expansion->getTypeInfo(), &PinDebugValuesID);
  Config.insertPass(&PostMachineSchedulerID, &PutBackDebugValuesID);
  Config.insertPass(&FuncletLayoutID, &MarkAssignmentsID);
  Config.insertPass(&LiveDebugValuesID, &DebugLocationsID);
}
