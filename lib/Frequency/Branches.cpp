#include "dlhybrid/Frequency/Branches.h"
#include "Edges.h"
#include "Evidence.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

void describeLoop(const Flow &Function, const BasicBlock &Block,
                  const Loop *Nest, BranchFeatures &Here) {
  using namespace BranchFeature;
  const LoopFacts &Facts = Function.of(Nest);
  Here[InLoop] = 1;
  Here[LoopDepth] = 0.5F * std::min(Nest->getLoopDepth() - 1, 3U);
  Here[IsHeader] = Nest->getHeader() == &Block;
  Here[IsLatch] = is_contained(successors(&Block), Nest->getHeader());
  Here[LoopExits] = roughLog(Facts.Exits) / 4;
  Here[LoopSize] = roughLog(Facts.Body.Size) / 8;
  Here[LoopCalls] = roughLog(Facts.Body.Calls) / 4;
  Here[LoopIsInnermost] = Nest->isInnermost();
  Here[LoopIsVectorized] = Facts.IsVectorized;
  Here[LoopIsRemainder] = Facts.IsRemainder;
  auto ShareOf = [&](uint32_t Count) { return 3.0F * Count / Facts.Body.Size; };
  Here[LoopChasesPointers] = Facts.ChasesPointers;
  Here[LoopBranches] = roughLog(Facts.Body.Branches) / 4;
  Here[LoopFloats] = ShareOf(Facts.Body.Floats);
  Here[LoopProducts] = ShareOf(Facts.Body.Products);
  Here[LoopLoads] = ShareOf(Facts.Body.Loads);
  Here[LoopStores] = ShareOf(Facts.Body.Stores);
  Here[LoopBytes] = ShareOf(Facts.Body.Bytes);
  Here[LoopVectors] = ShareOf(Facts.Body.Vectors);
  Here[LoopPhis] = roughLog(Facts.Phis) / 3;
}

void describePlace(const Flow &Function, const BasicBlock &Block,
                   BranchFeatures &Here) {
  using namespace BranchFeature;
  const Loop *Nest = Function.Loops.getLoopFor(&Block);
  if (Nest)
    describeLoop(Function, Block, Nest, Here);
  const llvm::Function &F = *Block.getParent();
  const BlockFacts &Facts = Function.of(&Block);
  Here[IsEntry] = Block.isEntryBlock();
  Here[DominatorDepth] =
      roughLog(Function.Dominators.getNode(&Block)->getLevel()) / 4;
  Here[BlockSize] = roughLog(Facts.Own.Size) / 4;
  Here[BlockCalls] = Facts.Own.Calls != 0;
  Here[CallsBefore] = roughLog(Facts.CallsBefore) / 3;
  Here[RunsOnEveryPath] = Function.PostDominators.dominates(
      &Block, Nest ? Nest->getHeader() : &F.getEntryBlock());
  Here[Guards] = roughLog(Facts.Guards) / 3;
  Here[Position] = Facts.Position / (Function.Order.size() + 1.0F);
}

void describeFunction(const Flow &Function, const Callees &Known,
                      const llvm::Function &F, BranchFeatures &Here) {
  using namespace BranchFeature;
  const Callees::Summary &Own = Known.summaryOf(F);
  const Work &Whole = Function.of(&F.getEntryBlock()).Region;
  Here[FunctionSize] = roughLog(Own.Body.CalleeSize) / 8;
  Here[FunctionCallSites] = roughLog(Own.Sites) / 4;
  Here[FunctionIsAddressTaken] =
      F.hasNUsesOrMore(std::min(Own.Sites, 8U) + 1) && Own.Sites < 8;
  Here[FunctionReturnsNothing] = F.getReturnType()->isVoidTy();
  Here[FunctionReturnsPointer] = F.getReturnType()->isPointerTy();
  Here[FunctionIsSlowPath] = Own.slowPathShare();
  Here[FunctionIsLocal] = F.hasLocalLinkage();
  Here[FunctionIsInline] = F.hasLinkOnceLinkage();
  Here[FunctionReturnsFlag] = F.getReturnType()->isIntegerTy(1);
  Here[FunctionReturnsInt] = F.getReturnType()->isIntegerTy(32);
  Here[FunctionArguments] = roughLog(F.arg_size()) / 3;
  Here[FunctionLoops] = roughLog(Whole.Loops) / 4;
  Here[FunctionFloats] = 3.0F * Whole.Floats / Whole.Size;
  Here[FunctionRecurses] = Own.Recurses;
  Here[CallersTest] = Own.TestingSites / (Own.Sites + 0.5F);
  Here[CallersIgnore] = Own.IgnoringSites / (Own.Sites + 0.5F);
}

bool hasChoice(const BasicBlock &Block) {
  return isa<BranchInst, SwitchInst>(Block.getTerminator()) &&
         !Block.getUniqueSuccessor();
}

} // namespace

BranchReader::BranchReader(const Module &Unit)
    : Known(std::make_unique<Callees>(Unit)) {}

BranchReader::~BranchReader() = default;

void BranchReader::read(Function &F,
                        function_ref<void(const Branch &)> Visit) const {
  if (none_of(F, hasChoice))
    return;
  Flow Facts(F, *Known);
  std::vector<std::pair<Instruction *, Condition>> Tests;
  Evidence Elsewhere(F, Facts, *Known);
  for (BasicBlock *Block : Facts.Order)
    if (hasChoice(*Block)) {
      Instruction *Last = Block->getTerminator();
      Elsewhere.count(Tests.emplace_back(Last, Condition(*Last, Facts)).second);
    }
  BranchFeatures OfFunction{};
  describeFunction(Facts, *Known, F, OfFunction);
  Branch Next;
  for (const auto &[Terminator, Test] : Tests) {
    Next.Terminator = Terminator;
    Next.Features = OfFunction;
    describeEdges(Facts, *Known, Test, Next);
    Next.Features[BranchFeature::EdgeCount] =
        roughLog(Next.Edges.size() - 2) / 4;
    Test.describe(*Known, Next.Features);
    describePlace(Facts, *Terminator->getParent(), Next.Features);
    Elsewhere.describe(Test, Next);
    Visit(Next);
  }
}
