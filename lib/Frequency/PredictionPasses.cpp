// The predictions never become branch weights of the IR. With those, LLVM
// splits joined tests, reshapes switches and turns selects into branches, which
// can make the time that code takes depend on a secret.
#include "dlhybrid/Frequency/PredictionPasses.h"
#include "LayoutOdds.h"
#include "MachineEdges.h"

#include "dlhybrid/CodeGen/Served.h"
#include "dlhybrid/Frequency/Frequencies.h"
#include "dlhybrid/Support/MachinePass.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/CodeGen/MachineLoopInfo.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/ValueMap.h"
#include "llvm/Support/FormatVariadic.h"

using namespace dlhybrid;
using namespace llvm;

#define DEBUG_TYPE "dlhybrid"
ALWAYS_ENABLED_STATISTIC(NumBranches, "Branches predicted");

namespace {

/// Keeps the predictions out of sight while other passes edit the IR.
class Predictions final : public PassState<Predictions> {
public:
  void add(const Branch &Next, ArrayRef<float> Shares) {
    Functions.insert(Next.Terminator->getFunction());
    auto &Edges = ByTerminator[Next.Terminator];
    Edges.resize(Shares.size());
    for (auto [Successor, Edge] : enumerate(Next.EdgeOfSuccessor))
      Edges[Edge] = {Next.Terminator->getSuccessor(Successor), Shares[Edge]};
  }

  void handOver(MachineFunction &MF) {
    weighMachineEdges(MF, [&](const Instruction *Terminator) {
      auto Found = ByTerminator.find(Terminator);
      return Found == ByTerminator.end() ? ArrayRef<PredictedEdge>()
                                         : ArrayRef(Found->second);
    });
  }

  bool covers(const Function &F) const { return Functions.contains(&F); }

  bool doFinalization(Module &) override {
    Functions.clear();
    ByTerminator.clear();
    return false;
  }

private:
  ValueMap<const Value *, std::vector<PredictedEdge>> ByTerminator;
  DenseSet<const Function *> Functions;
};

bool isOpenToPrediction(const Function &F) {
  return !F.isDeclaration() && !F.hasProfileData() && !F.hasOptSize() &&
         !F.hasOptNone();
}

bool isOpenToPrediction(const Instruction &Terminator) {
  return !Terminator.hasMetadata(LLVMContext::MD_prof) &&
         !Terminator.hasMetadata(LLVMContext::MD_unpredictable);
}

class PredictBranches final : public ModulePass {
public:
  static inline char ID = 0;
  explicit PredictBranches(BranchScorerFactory CreateScorer)
      : ModulePass(ID), CreateScorer(CreateScorer) {}

  StringRef getPassName() const override { return "Predict branches"; }
  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.addRequired<Predictions>();
    Usage.setPreservesAll();
  }

  bool runOnModule(Module &Unit) override {
    auto &Kept = getAnalysis<Predictions>();
    std::optional<BranchReader> Reader;
    for (Function &F : Unit) {
      auto Scorer = isOpenToPrediction(F) ? CreateScorer(F) : nullptr;
      if (!Scorer)
        continue;
      if (!Reader)
        Reader.emplace(Unit);
      BranchPredictor Predictor(*Scorer);
      raw_ostream *Trace = traceOf(F);
      if (Trace)
        *Trace << "dlhybrid: the branches of " << F.getName() << '\n';
      Reader->read(F, [&](const Branch &Next) {
        auto Shares = hedge(Next, Predictor.predict(Next));
        if (!isOpenToPrediction(*Next.Terminator))
          return;
        Kept.add(Next, Shares);
        ++NumBranches;
        if (Trace)
          *Trace << formatv("  {0}: {1:$[ ]@[P1]}\n",
                            Next.Terminator->getParent()->getNameOrAsOperand(),
                            make_range(Shares.begin(), Shares.end()));
      });
    }
    return false;
  }

private:
  BranchScorerFactory CreateScorer;
};

// No analysis that holds frequencies has run yet.
bool weighEdges(MachineFunction &MF, Predictions &Kept) {
  Kept.handOver(MF);
  return true;
}

// LLVM computes the frequencies anew right after this.
bool weighForLayout(MachineFunction &MF, Predictions &Kept,
                    MachineLoopInfoWrapperPass &Loops) {
  if (!Kept.covers(MF.getFunction()))
    return false;
  // A branch may have been copied or merged into a block that had none.
  bool HasHints = any_of(MF.getFunction(), [](const BasicBlock &Each) {
    return !isOpenToPrediction(*Each.getTerminator());
  });
  setLayoutOdds(MF, Loops.getLI(), [&](const MachineBasicBlock &Block) {
    const BasicBlock *Source = Block.getBasicBlock();
    return !HasHints || (Source && succ_size(Source) > 1 &&
                         isOpenToPrediction(*Source->getTerminator()));
  });
  return true;
}

const RegisterPass<Predictions>
    PredictionsInfo("dlhybrid-predictions", "Predicted branches", false, true);

} // namespace

Pass *dlhybrid::createPredictionPass(BranchScorerFactory CreateScorer) {
  return new PredictBranches(CreateScorer);
}

char &dlhybrid::WeighEdgesID =
    definePass<weighEdges>("dlhybrid-weigh-edges", "Weigh edges as predicted");
char &dlhybrid::WeighForLayoutID = definePass<weighForLayout>(
    "dlhybrid-weigh-for-layout", "Weigh edges for the layout");
