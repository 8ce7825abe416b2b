#include "Faults.h"
#include "dlhybrid/CodeGen/Served.h"
#include "dlhybrid/Pipeline/Pipeline.h"
#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"

using namespace llvm;
using namespace dlhybrid;

namespace {

cl::opt<bool> InjectByName(
    "inject-faults",
    cl::desc("Give each function the fault that its name begins with"));

template <ArrayRef<Fault> (*Faults)()>
class InjectFault : public MachineFunctionPass {
public:
  static inline char ID = 0;
  InjectFault() : MachineFunctionPass(ID) {}

  bool doInitialization(Module &Unit) override {
    for (Function &F : Unit)
      F.addFnAttr(VerifyAttribute, "true");
    return MachineFunctionPass::doInitialization(Unit);
  }

  void getAnalysisUsage(AnalysisUsage &AU) const override {
    AU.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(AU);
  }

  bool runOnMachineFunction(MachineFunction &MF) override {
    for (const Fault &F : Faults())
      if (InjectByName && MF.getName().starts_with(F.Name))
        return any_of(
            MF, [&](MachineBasicBlock &MBB) { return any_of(MBB, F.Inject); });
    return false;
  }
};

const RegisterPass<InjectFault<allFaults>> Info("inject-fault",
                                                "Inject a Fault");
const RegisterPass<InjectFault<allMotionFaults>>
    MotionInfo("inject-motion-fault", "Inject a Wrong Motion");
const RegisterPass<InjectFault<allNewFrameFaults>>
    FrameInfo("inject-frame-fault", "Inject a Fault into the Frame");
const RegisterPass<InjectFault<allOrderFaults>>
    OrderInfo("inject-order-fault", "Inject a Wrong Order of Blocks");
const RegisterPass<InjectFault<allFinalFrameFaults>>
    FinalInfo("inject-final-fault", "Inject a Fault into the Final Code");

const RegisterTargetPassConfigCallback AddPasses([](TargetMachine &,
                                                    PassManagerBase &Passes,
                                                    TargetPassConfig *Config) {
  Config->insertPass(&VirtRegRewriterID, &InjectFault<allFaults>::ID);
  Config->insertPass(&PrologEpilogCodeInserterID,
                     &InjectFault<allNewFrameFaults>::ID);
  Config->insertPass(&UnpackMachineBundlesID,
                     &InjectFault<allFinalFrameFaults>::ID);
  PipelineParts Parts;
  Parts.HasChecker = true;
  Parts.OtherMotion = &InjectFault<allMotionFaults>::ID;
  Parts.OtherOrder = &InjectFault<allOrderFaults>::ID;
  addOurPasses(Passes, *Config, Parts);
});

} // namespace
