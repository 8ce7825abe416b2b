#include "ProfiledProgram.h"

#include "dlhybrid/Frequency/Branches.h"
#include "dlhybrid/Support/Files.h"

#include "llvm/Analysis/BlockFrequencyInfo.h"
#include "llvm/IR/DiagnosticHandler.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/ProfDataUtils.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Transforms/Instrumentation/PGOInstrumentation.h"

#include <cmath>

using namespace dlhybrid;
using namespace llvm;

namespace {

/// LLVM warns of each function that a profile does not fit, and exits on an
/// error.
struct FirstError final : DiagnosticHandler {
  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (Info.getSeverity() == DS_Error && Message.empty())
      if (const auto *About = dyn_cast<DiagnosticInfoPGOProfile>(&Info))
        Message = About->getMsg().str();
    return true;
  }

  std::string Message;
};

struct Analyses {
  Analyses() {
    Builder.registerModuleAnalyses(OfModule);
    Builder.registerFunctionAnalyses(OfFunction);
    Builder.crossRegisterProxies(OfLoop, OfFunction, OfCycle, OfModule);
  }

  PassBuilder Builder;
  LoopAnalysisManager OfLoop;
  FunctionAnalysisManager OfFunction;
  CGSCCAnalysisManager OfCycle;
  ModuleAnalysisManager OfModule;
};

using BranchLists = std::vector<std::vector<Branch>>;

BranchLists readBranches(Module &Unit) {
  // LLVM's estimates would repeat the weights, which are the answer.
  std::vector<std::pair<Instruction *, MDNode *>> Weights;
  for (Function &F : Unit)
    for (BasicBlock &Block : F) {
      Instruction *Last = Block.getTerminator();
      Weights.emplace_back(Last, Last->getMetadata(LLVMContext::MD_prof));
      Last->setMetadata(LLVMContext::MD_prof, nullptr);
    }
  BranchReader Reader(Unit);
  BranchLists Lists;
  for (Function &F : Unit)
    Reader.read(F, [&List = Lists.emplace_back()](const Branch &Next) {
      List.push_back(Next);
    });
  for (auto [Last, Node] : Weights)
    Last->setMetadata(LLVMContext::MD_prof, Node);
  return Lists;
}

/// A profile marks what never ran as cold, which would give the answer away.
void forgetProfiledAttributes(Module &Unit) {
  for (Function &F : Unit)
    if (F.hasProfileData())
      F.removeFnAttr(Attribute::Cold);
}

/// Saves and spills hang on calls, so a branch that may avoid one matters more.
float stakeOf(const Branch &Next) {
  constexpr float Stake = 3;
  bool DecidesOnCalls = any_of(Next.Edges, [](const EdgeFeatures &Edge) {
    return Edge[EdgeFeature::ExtraCalls] > 0 ||
           Edge[EdgeFeature::RegionCalls] > 0;
  });
  return DecidesOnCalls ? Stake : 1;
}

// The root of the count leaves room for more than a program's few hottest
// branches.
BranchLesson::Outcome outcomeOf(const Branch &Next,
                                const BlockFrequencyInfo &Counts) {
  constexpr float Power = 0.33F;
  uint64_t Runs =
      Counts.getBlockProfileCount(Next.Terminator->getParent()).value_or(0);
  SmallVector<uint32_t> Taken;
  uint64_t Total = 0;
  if (!Runs || !extractBranchWeights(*Next.Terminator, Taken) ||
      Taken.size() != Next.EdgeOfSuccessor.size() ||
      !extractProfTotalWeight(*Next.Terminator, Total) || !Total)
    return {};
  std::vector<float> Shares(Next.Edges.size());
  for (auto [Edge, Count] : zip(Next.EdgeOfSuccessor, Taken))
    Shares[Edge] += static_cast<float>(Count) / Total;
  return {stakeOf(Next) * std::pow(static_cast<float>(Runs), Power), Next.Edges,
          Shares};
}

std::vector<BranchLesson> makeLessons(ArrayRef<Branch> Branches,
                                      const BlockFrequencyInfo &Counts) {
  std::vector<BranchLesson> Lessons;
  for (auto [Index, Next] : enumerate(Branches)) {
    if (Index % BranchScorer::Window == 0)
      Lessons.emplace_back();
    Lessons.back().Branches.push_back(Next.Features);
    Lessons.back().Outcomes.push_back(outcomeOf(Next, Counts));
  }
  erase_if(Lessons,
           [](const BranchLesson &Each) { return Each.weight() == 0; });
  return Lessons;
}

Expected<std::unique_ptr<Module>> readModule(StringRef Path,
                                             LLVMContext &Context) {
  auto File = readFile(Path);
  if (!File)
    return File.takeError();
  SMDiagnostic Problem;
  std::unique_ptr<Module> Unit = parseIR(**File, Problem, Context);
  if (!Unit)
    return fileError(Path, "not LLVM bitcode or IR: " + Problem.getMessage());
  return Unit;
}

Expected<std::string> findProfile(const Module &Unit, StringRef Path) {
  // The summary is there even if the profile knows none of the functions.
  if (Unit.getProfileSummary(/*IsCS=*/false) ||
      any_of(Unit, [](const Function &F) { return F.hasProfileData(); }))
    return "";
  SmallString<128> Beside(Path);
  sys::path::replace_extension(Beside, "profdata");
  if (!sys::fs::exists(Beside))
    return fileError(Path, "it has no profile, and there is no " + Beside +
                               "; compile it with -fprofile-use");
  return std::string(Beside);
}

} // namespace

Expected<std::vector<FunctionLessons>>
dlhybrid::readProfiledProgram(StringRef Path, StringRef Profile) {
  LLVMContext Context;
  Context.setDiagnosticHandler(std::make_unique<FirstError>());
  std::unique_ptr<Module> Unit;
  if (Error Failure = readModule(Path, Context).moveInto(Unit))
    return Failure;
  if (all_of(*Unit, [](const Function &F) { return F.isDeclaration(); }))
    return std::vector<FunctionLessons>();
  std::string Counts = Profile.str();
  if (Counts.empty())
    if (Error Failure = findProfile(*Unit, Path).moveInto(Counts))
      return Failure;

  // Applying a profile splits edges, so the branches are read first.
  forgetProfiledAttributes(*Unit);
  BranchLists Lists = readBranches(*Unit);
  Analyses Cached;
  if (!Counts.empty())
    PGOInstrumentationUse(Counts).run(*Unit, Cached.OfModule);
  if (StringRef Cause =
          static_cast<const FirstError *>(Context.getDiagHandlerPtr())->Message;
      !Cause.empty())
    return fileError(Counts, Cause);
  Cached.OfFunction.clear();

  std::vector<FunctionLessons> Functions;
  for (ArrayRef<Branch> Seen : Lists) {
    Function *F =
        Seen.empty() ? nullptr : Seen.front().Terminator->getFunction();
    if (!F || !F->getEntryCount() || !F->getEntryCount()->getCount())
      continue;
    const auto &Frequencies =
        Cached.OfFunction.getResult<BlockFrequencyAnalysis>(*F);
    if (auto Lessons = makeLessons(Seen, Frequencies); !Lessons.empty())
      Functions.push_back(
          {F->isWeakForLinker() ? F->getName().str() : "", std::move(Lessons)});
  }
  return Functions;
}
