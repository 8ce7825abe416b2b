#include "dlhybrid/Frequency/Branches.h"
#include "Condition.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

/// Bounds on the search at the end of an edge, which keep the whole linear.
constexpr unsigned MaxBlocksFollowed = 4, MaxInstructionsSearched = 24,
                   MaxIncoming = 64;

class BranchDescriber {
public:
  BranchDescriber(const Flow &Function, const Callees &Known,
                  Instruction &Terminator, Branch &Out)
      : Function(Function), Known(Known), Terminator(Terminator),
        Block(*Terminator.getParent()), Nest(Function.Loops.getLoopFor(&Block)),
        Test(Terminator, Function), Out(Out) {}

  void describe();

private:
  void findEdges();
  void describePlace();
  void describeOutcomes();
  void describeDestination(const BasicBlock &To, EdgeFeatures &Edge) const;
  void describeFirstSteps(const BasicBlock &To, EdgeFeatures &Edge) const;
  void searchBlock(const BasicBlock &Here, EdgeFeatures &Edge) const;
  void describeRegion(const BasicBlock &To, EdgeFeatures &Edge) const;
  void describeWaysOut();

  const Flow &Function;
  const Callees &Known;
  Instruction &Terminator;
  const BasicBlock &Block;
  const Loop *Nest;
  Condition Test;
  Branch &Out;
  SmallMapVector<const BasicBlock *, unsigned, 2> EdgeTo;
};

void BranchDescriber::findEdges() {
  Out.Terminator = &Terminator;
  Out.Features = {};
  Out.EdgeOfSuccessor.clear();
  for (const BasicBlock *To : successors(&Block))
    Out.EdgeOfSuccessor.push_back(
        EdgeTo.insert({To, EdgeTo.size()}).first->second);
  Out.Edges.assign(EdgeTo.size(), {});
}

void BranchDescriber::describePlace() {
  using namespace BranchFeature;
  BranchFeatures &Here = Out.Features;
  Here[EdgeCount] = roughLog(EdgeTo.size() - 2) / 4;
  if (Nest) {
    const LoopFacts &Facts = Function.of(Nest);
    Here[InLoop] = 1;
    Here[LoopDepth] = 0.5F * std::min(Nest->getLoopDepth() - 1, 3U);
    Here[IsHeader] = Nest->getHeader() == &Block;
    Here[IsLatch] = EdgeTo.contains(Nest->getHeader());
    Here[LoopExits] = roughLog(Facts.Exits) / 4;
    Here[LoopSize] = roughLog(Facts.Size) / 8;
    Here[LoopCalls] = roughLog(Facts.Calls) / 4;
    Here[LoopIsInnermost] = Nest->isInnermost();
    Here[LoopIsVectorized] = Facts.IsVectorized;
    Here[LoopIsRemainder] = Facts.IsRemainder;
  }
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

  Callees::Summary Own = Known.summaryOf(F);
  Here[FunctionSize] = roughLog(Own.Body.CalleeSize) / 8;
  Here[FunctionCallSites] = roughLog(Own.Sites) / 4;
  Here[FunctionIsAddressTaken] =
      F.hasNUsesOrMore(std::min(Own.Sites, 8U) + 1) && Own.Sites < 8;
  Here[FunctionReturnsNothing] = F.getReturnType()->isVoidTy();
  Here[FunctionReturnsPointer] = F.getReturnType()->isPointerTy();
  Here[FunctionIsSlowPath] = Own.slowPathShare();
}

void BranchDescriber::describeOutcomes() {
  using namespace EdgeFeature;
  const auto *Switch = dyn_cast<SwitchInst>(&Terminator);
  if (!Switch) {
    Test.describeOutcome(true, Out.Edges.front());
    return Test.describeOutcome(false, Out.Edges.back());
  }
  Out.Edges.front()[IsDefault] = 1;
  SmallVector<unsigned> Cases(Out.Edges.size());
  for (const auto &Case : Switch->cases()) {
    unsigned Edge = Out.EdgeOfSuccessor[Case.getSuccessorIndex()];
    Out.Edges[Edge][CaseCount] = roughLog(++Cases[Edge]) / 2;
    Out.Edges[Edge][HasCaseZero] += Case.getCaseValue()->isZero();
  }
}

void BranchDescriber::describeDestination(const BasicBlock &To,
                                          EdgeFeatures &Edge) const {
  using namespace EdgeFeature;
  const BlockFacts &Facts = Function.of(&To);
  auto OpensLoop = [&](const BasicBlock *Header) {
    return Header && Function.Loops.isLoopHeader(Header) &&
           !Function.Loops.getLoopFor(Header)->contains(&Block);
  };
  Edge[IsNext] = &To == Block.getNextNode();
  Edge[IsBackEdge] =
      Nest &&
      (&To == Nest->getHeader() ||
       (Facts.Own.Size == 1 && To.getSingleSuccessor() == Nest->getHeader()));
  Edge[LeavesLoop] = Nest && !Nest->contains(&To);
  Edge[EntersLoop] = OpensLoop(&To) || OpensLoop(To.getSingleSuccessor());
  if (uint64_t Trips = Edge[LeavesLoop] != 0 ? Test.tripCount() : 0)
    Edge[TripCount] = (roughLog(Trips) - 4) / 3;
  Edge[IsOnlyWayIn] = Facts.Predecessors == 1;
  Edge[IsJoin] = Function.PostDominators.dominates(&To, &Block);
  Edge[Predecessors] = roughLog(Facts.Predecessors - 1) / 3;
  Edge[IsDoomed] = Facts.End > Function.of(&Block).End;
}

void BranchDescriber::searchBlock(const BasicBlock &Here,
                                  EdgeFeatures &Edge) const {
  unsigned Seen = 0;
  for (const Instruction &I : Here) {
    if (I.isDebugOrPseudoInst())
      continue;
    if (++Seen > MaxInstructionsSearched)
      return;
    if (const auto *Store = dyn_cast<StoreInst>(&I);
        Store && Test.reads(Store->getPointerOperand()))
      Edge[EdgeFeature::StoresCompared] = 1;
    if (!isa<PHINode, SwitchInst>(I) &&
        is_contained(I.operand_values(), Test.compared()))
      Edge[EdgeFeature::UsesCompared] = 1;
  }
}

/// What a block returns, or else gives its first phi, when it is entered from
/// Before.
const Value *yieldOf(const BasicBlock &Here, const BasicBlock &Before) {
  const auto *Return = dyn_cast<ReturnInst>(Here.getTerminator());
  const Value *Result = Return ? Return->getReturnValue() : &Here.front();
  const auto *Phi = dyn_cast_or_null<PHINode>(Result);
  return Phi && Phi->getParent() == &Here &&
                 Phi->getNumIncomingValues() <= MaxIncoming
             ? Phi->getIncomingValueForBlock(&Before)
             : Result;
}

// A shared block ends the walk, and counts only if the edge leads right to it.
void BranchDescriber::describeFirstSteps(const BasicBlock &To,
                                         EdgeFeatures &Edge) const {
  using namespace EdgeFeature;
  Work Done;
  const BasicBlock *Before = &Block, *Here = &To;
  for (unsigned Step = 0; Step < MaxBlocksFollowed; ++Step) {
    bool IsShared = Function.of(Here).Predecessors > 1;
    if (!IsShared || !Step) {
      Done.add(Function.of(Here).Own);
      searchBlock(*Here, Edge);
    }
    const auto *Invoke = dyn_cast<InvokeInst>(Here->getTerminator());
    const BasicBlock *Next =
        Invoke ? Invoke->getNormalDest() : Here->getSingleSuccessor();
    if (!Next || (IsShared && (Step || !succ_empty(Next)))) {
      Edge[Branches] = !Next && !IsShared && !succ_empty(Here);
      break;
    }
    Before = std::exchange(Here, Next);
  }
  Edge[Size] = roughLog(Done.Size) / 4;
  Edge[Loads] = roughLog(Done.Loads) / 3;
  Edge[Stores] = roughLog(Done.Stores) / 3;
  Edge[StoresConstant] = Done.StoresConstant;
  Edge[StoresGlobal] = Done.StoresGlobal;
  Edge[Returns] = isa<ReturnInst>(Here->getTerminator());
  if (const auto *Result =
          dyn_cast_or_null<Constant>(yieldOf(*Here, *Before))) {
    const auto *Number = dyn_cast<ConstantInt>(Result);
    Edge[YieldsConstant] = 1;
    if (Edge[Returns] != 0)
      Edge[Result->isNullValue() ? YieldsZero
           : Number && Number->getBitWidth() > 1 && Number->isNegative()
               ? YieldsNegative
               : YieldsPositive] = 1;
  }
  static_assert(Calls + unsigned{CallTraits::FlagCount} == CalleeSize);
  for (unsigned Flag = 0; Flag < CallTraits::FlagCount; ++Flag)
    Edge[Calls + Flag] = Done.Traits.has(static_cast<CallTraits::Flag>(Flag));
  Edge[CalleeSize] = roughLog(Done.Traits.CalleeSize) / 8;
  Edge[CalleeSites] = roughLog(Done.Traits.CalleeSites) / 5;
  Edge[CalleeIsSlowPath] = Done.Traits.SlowPathShare;
}

void BranchDescriber::describeRegion(const BasicBlock &To,
                                     EdgeFeatures &Edge) const {
  using namespace EdgeFeature;
  if (Function.of(&To).Predecessors > 1 && Edge[EntersLoop] == 0)
    return;
  const Work &Region = Function.of(&To).Region;
  Edge[RegionSize] = roughLog(Region.Size) / 6;
  Edge[RegionShare] = static_cast<float>(Region.Size) /
                      Function.of(Function.Order.front()).Region.Size;
  Edge[RegionCalls] = roughLog(Region.Calls) / 3;
  Edge[RegionLoops] = Region.Loops != 0;
  Edge[RegionReports] = Region.Reports / (Region.Calls + 0.5F);
  Edge[RegionAllocates] = Region.Traits.has(CallTraits::Allocates) ||
                          Region.Traits.has(CallTraits::CalleeAllocates);
}

void BranchDescriber::describeWaysOut() {
  using namespace EdgeFeature;
  const BlockFacts &Own = Function.of(&Block);
  auto Extra = [](uint32_t Edge, uint32_t Least) {
    return Edge - std::min(Edge, Least);
  };
  Out.Ceilings.clear();
  for (auto [To, Index] : EdgeTo) {
    const BlockFacts &Facts = Function.of(To);
    EdgeFeatures &Edge = Out.Edges[Index];
    // These are a little below LLVM's own estimates.
    Out.Ceilings.push_back(Edge[IsDoomed] == 0       ? 1
                           : Facts.End == Fate::Cold ? 1.0F / 32
                                                     : 0);
    if (Nest && To == Nest->getHeader())
      continue;
    Edge[MustCall] = Facts.CallsToReturn != 0;
    Edge[ExtraCalls] = roughLog(Extra(Facts.CallsToReturn,
                                      Own.CallsToReturn - Own.Own.Calls)) /
                       2;
    Edge[Distance] = roughLog(Facts.SizeToReturn) / 6;
    Edge[ExtraDistance] =
        roughLog(Extra(Facts.SizeToReturn, Own.SizeToReturn - Own.Own.Size)) /
        5;
    Edge[MustReport] =
        Facts.ReportsToReturn > Own.ReportsToReturn - Own.Own.Reports;
  }
}

void BranchDescriber::describe() {
  findEdges();
  Test.describe(Known, Out.Features);
  describePlace();
  describeOutcomes();
  for (auto [To, Index] : EdgeTo) {
    describeDestination(*To, Out.Edges[Index]);
    describeFirstSteps(*To, Out.Edges[Index]);
    describeRegion(*To, Out.Edges[Index]);
  }
  describeWaysOut();
}

bool hasChoice(const BasicBlock &Block) {
  return isa<BranchInst, SwitchInst>(Block.getTerminator()) &&
         !Block.getUniqueSuccessor();
}

} // namespace

BranchReader::BranchReader(const Module &Unit,
                           function_ref<bool(const Function &)> Hidden)
    : Known(std::make_unique<Callees>(Unit, Hidden)) {}

BranchReader::~BranchReader() = default;

void BranchReader::read(Function &F,
                        function_ref<void(const Branch &)> Visit) const {
  if (none_of(F, hasChoice))
    return;
  Flow Facts(F, *Known);
  Branch Next;
  for (BasicBlock *Block : Facts.Order)
    if (hasChoice(*Block)) {
      BranchDescriber(Facts, *Known, *Block->getTerminator(), Next).describe();
      Visit(Next);
    }
}
