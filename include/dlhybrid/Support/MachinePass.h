// Makes a pass of LLVM's legacy manager out of a function.
#ifndef DLHYBRID_SUPPORT_MACHINEPASS_H
#define DLHYBRID_SUPPORT_MACHINEPASS_H

#include "llvm/CodeGen/MachineFunctionPass.h"

namespace dlhybrid {

/// What several passes of one pipeline share. The passes between them would
/// throw an ordinary analysis away. It needs a RegisterPass.
template <typename Self> struct PassState : llvm::ImmutablePass {
  static inline char ID = 0;

private:
  friend Self;
  PassState() : ImmutablePass(ID) {}
};

template <auto Run, typename = decltype(Run)> struct MachinePass;

template <auto Run, typename... Inputs>
struct MachinePass<Run, bool (*)(llvm::MachineFunction &, Inputs &...)>
    : llvm::MachineFunctionPass {
  static inline char ID = 0;
  MachinePass() : MachineFunctionPass(ID) {}

  void getAnalysisUsage(llvm::AnalysisUsage &Usage) const override {
    (require<Inputs>(Usage), ...);
    Usage.setPreservesAll();
    MachineFunctionPass::getAnalysisUsage(Usage);
  }
  bool runOnMachineFunction(llvm::MachineFunction &MF) override {
    return Run(MF, input<Inputs>()...);
  }

private:
  template <typename Input> static void require(llvm::AnalysisUsage &Usage) {
    if constexpr (!std::is_same_v<Input, llvm::Pass>)
      Usage.addRequired<Input>();
  }
  template <typename Input> Input &input() {
    if constexpr (std::is_same_v<Input, llvm::Pass>)
      return *this;
    else
      return getAnalysis<Input>();
  }
};

/// Registers a pass, and returns its ID. Run takes the machine function and
/// then each analysis or PassState that it needs, or the Pass itself, and says
/// whether it changed anything. It must renew the analyses that it spoils: all
/// count as preserved, so that a function which is left to LLVM meets them as
/// it would in greedy's pipeline.
template <auto Run>
char &definePass(llvm::StringRef Name, llvm::StringRef Title) {
  static const llvm::RegisterPass<MachinePass<Run>> Info(Name, Title);
  return MachinePass<Run>::ID;
}

} // namespace dlhybrid

#endif
