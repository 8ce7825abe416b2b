// A pipeline has one place for an allocator. So the pass manager schedules this
// pass with the analyses of both, and it lends them to the one that runs.
#include "GreedyFallback.h"

#include "dlhybrid/CodeGen/Served.h"

#include "llvm/CodeGen/Passes.h"
#include "llvm/Pass.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

class GreedyFallback final : public FunctionPass {
public:
  static inline char ID = 0;

  explicit GreedyFallback(FunctionPass *Ours)
      : FunctionPass(ID), Ours(Ours), Greedy(createGreedyRegisterAllocator()) {}

  StringRef getPassName() const override { return Ours->getPassName(); }
  Pass *createPrinterPass(raw_ostream &Out,
                          const std::string &Banner) const override {
    return Ours->createPrinterPass(Out, Banner);
  }

  /// Both allocators preserve the same analyses.
  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Ours->getAnalysisUsage(Usage);
    Greedy->getAnalysisUsage(Usage);
  }

  bool doInitialization(Module &Unit) override {
    bool Changed = Ours->doInitialization(Unit);
    return Greedy->doInitialization(Unit) || Changed;
  }
  bool doFinalization(Module &Unit) override {
    bool Changed = Ours->doFinalization(Unit);
    return Greedy->doFinalization(Unit) || Changed;
  }

  bool runOnFunction(Function &F) override {
    FunctionPass &Chosen = isServed(F) ? *Ours : *Greedy;
    lendAnalyses(Chosen);
    bool Changed = Chosen.runOnFunction(F);
    Chosen.releaseMemory();
    return Changed;
  }

private:
  // The manager keeps its passes from one function to the next.
  void lendAnalyses(Pass &Borrower) {
    if (Borrower.getResolver())
      return;
    auto *Lent = new AnalysisResolver(getResolver()->getPMDataManager());
    Borrower.setResolver(Lent);
    AnalysisUsage Usage;
    Borrower.getAnalysisUsage(Usage);
    for (AnalysisID Needed : Usage.getRequiredSet())
      Lent->addAnalysisImplsPair(Needed, getResolver()->findImplPass(Needed));
  }

  std::unique_ptr<FunctionPass> Ours, Greedy;
};

} // namespace

FunctionPass *dlhybrid::withGreedyFallback(FunctionPass *Ours) {
  return new GreedyFallback(Ours);
}
