#include "Profiling.h"

#include "dlhybrid/Support/Fatal.h"
#include "dlhybrid/Support/Text.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/JSON.h"

#include <set>

using namespace dlhybrid;
using namespace llvm;

namespace {

cl::opt<std::string>
    RecordPath("probe-record-counts",
               cl::desc("Write the profile's counts to this table, and stop"));
cl::opt<std::string>
    SourceName("probe-source-name",
               cl::desc("This file's name in the profile's static functions"));
cl::opt<std::string> TablePath("probe-counts",
                               cl::desc("Weight the code by this table"));

[[noreturn]] void recordAndStop(Module &Unit, bool IsFromFrontEnd) {
  if (Error Failure =
          CountTable::record(Unit, IsFromFrontEnd).write(RecordPath))
    stopHost(std::move(Failure));
  std::_Exit(0);
}

struct Labeling : PassInfoMixin<Labeling> {
  static inline Module *Labeled = nullptr;

  static PreservedAnalyses run(Module &Unit, ModuleAnalysisManager &) {
    labelInstructions(Unit);
    Labeled = &Unit;
    if (!SourceName.empty())
      Unit.setSourceFileName(SourceName);
    if (!RecordPath.empty() && Unit.getProfileSummary(/*IsCS=*/false))
      recordAndStop(Unit, /*IsFromFrontEnd=*/true);
    return PreservedAnalyses::none();
  }
};

/// A function's own code no longer runs for these calls. Any file may hold
/// them.
void printInlinedCalls(const Module &Unit, const CountTable &Table) {
  std::set<std::pair<const DILocation *, const DISubprogram *>> Seen;
  for (const Function &F : Unit)
    for (const Instruction &I : instructions(F))
      for (const DILocation *Label = I.getDebugLoc();
           Label && Label->getInlinedAt(); Label = Label->getInlinedAt()) {
        const DISubprogram *Callee = Label->getScope()->getSubprogram();
        if (!Seen.emplace(Label->getInlinedAt(), Callee).second)
          break;
        auto Call = Table.find(Label->getInlinedAt());
        if (Call && Call->Count > 0)
          outs() << json::Value(json::Object{
                        {"callee", validText(Callee->getName().ltrim('\1'))},
                        {"calls", Call->Count},
                        {"local", Callee->isLocalToUnit()},
                        {"site", Call->Key}})
                 << '\n';
      }
  outs().flush();
}

class CountPreparation final : public ModulePass {
public:
  static inline char ID = 0;
  explicit CountPreparation(MachineCounts &Counts)
      : ModulePass(ID), Counts(Counts) {}

  void getAnalysisUsage(AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
  }
  bool runOnModule(Module &) override { return false; }

  /// Later, the assembly printer would already have read the debug information.
  bool doInitialization(Module &Unit) override {
    if (TablePath.empty()) {
      Counts.prepare(Unit, nullptr);
      return true;
    }
    Expected<CountTable> Table = CountTable::read(TablePath);
    if (!Table)
      stopHost(Table.takeError());
    printInlinedCalls(Unit, *Table);
    Counts.prepare(Unit, &*Table);
    return true;
  }

private:
  MachineCounts &Counts;
};

} // namespace

void dlhybrid::registerLabeling(PassBuilder &Builder) {
  if (RecordPath.empty() && TablePath.empty())
    return;
  Builder.registerPipelineStartEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) {
        Passes.addPass(Labeling());
      });
  if (!RecordPath.empty())
    Builder.getPassInstrumentationCallbacks()->registerAfterPassCallback(
        [](StringRef Name, const Any &, const PreservedAnalyses &) {
          if (Name == "PGOInstrumentationUse")
            recordAndStop(*Labeling::Labeled, /*IsFromFrontEnd=*/false);
        });
}

Pass *dlhybrid::createCountPreparation(MachineCounts &Counts) {
  return new CountPreparation(Counts);
}
