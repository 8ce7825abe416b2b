#include "Edges.h"
#include "Evidence.h"
#include "Operands.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

/// Bounds on the search at the end of an edge, which keep the whole linear.
constexpr unsigned MaxBlocksFollowed = 4, MaxInstructionsSearched = 24,
                   MaxIncoming = 64;

class EdgeDescriber {
public:
  EdgeDescriber(const Flow &Function, const Callees &Known,
                const Condition &Test, Branch &Out)
      : Function(Function), Known(Known), Terminator(*Out.Terminator),
        Block(*Terminator.getParent()), Nest(Function.Loops.getLoopFor(&Block)),
        Test(Test), Out(Out) {}

  void describe();

private:
  void findEdges();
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
  const Condition &Test;
  Branch &Out;
  SmallMapVector<const BasicBlock *, unsigned, 2> EdgeTo;
};

void EdgeDescriber::findEdges() {
  Out.EdgeOfSuccessor.clear();
  for (const BasicBlock *To : successors(&Block))
    Out.EdgeOfSuccessor.push_back(
        EdgeTo.insert({To, EdgeTo.size()}).first->second);
  Out.Edges.assign(EdgeTo.size(), {});
}

void EdgeDescriber::describeOutcomes() {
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
    uint64_t Value = Case.getCaseValue()->getLimitedValue(1023);
    Out.Edges[Edge][CaseMagnitude] = roughLog(Value) / 8;
    if (Value == ' ' || Value == '0' || Value == 'a')
      Out.Edges[Edge][HasCaseOfText] = 1;
  }
}

void EdgeDescriber::describeDestination(const BasicBlock &To,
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

  uint32_t From = Function.of(&Block).Position;
  Edge[IsBehind] = Facts.Position <= From;
  Edge[BlocksAhead] =
      Facts.Position > From ? roughLog(Facts.Position - From - 1) / 4 : 0;
  Edge[LeavesOuterLoop] =
      Nest && Nest->getParentLoop() && !Nest->getParentLoop()->contains(&To);
  Edge[RejoinsOtherEdge] = succ_size(&To) <= 2 &&
                           any_of(successors(&To), [&](const BasicBlock *Next) {
                             return Next != &To && EdgeTo.contains(Next);
                           });
  if (Edge[EntersLoop] != 0) {
    const LoopFacts &Entered = Function.of(Function.Loops.getLoopFor(
        OpensLoop(&To) ? &To : To.getSingleSuccessor()));
    Edge[EnteredLoopSize] = roughLog(Entered.Body.Size) / 6;
    Edge[EntersRemainder] = Entered.IsRemainder;
    Edge[EntersVectorLoop] = Entered.Body.Vectors != 0;
  }
}

void EdgeDescriber::searchBlock(const BasicBlock &Here,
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
    if (const auto *Phi = dyn_cast<PHINode>(&I)) {
      Edge[EdgeFeature::Phis] += 0.25F * (Seen <= 6);
      if (Phi->getNumIncomingValues() <= MaxIncoming &&
          is_contained(Phi->incoming_values(), Test.compared()))
        Edge[EdgeFeature::PassesComparedOn] = 1;
    }
    if (const auto *Load = dyn_cast<LoadInst>(&I);
        Load && objectOf(*Load) == Test.compared())
      Edge[EdgeFeature::DereferencesCompared] = 1;
    if (isa<CmpInst, SwitchInst>(I) && I.getOperand(0) == Test.compared())
      Edge[EdgeFeature::TestsComparedAgain] = 1;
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
void EdgeDescriber::describeFirstSteps(const BasicBlock &To,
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
  Edge[StoresZero] = Done.StoresZero;
  Edge[Increments] = Done.Increments;
  Edge[Floats] = roughLog(Done.Floats) / 3;
  Edge[CallArguments] = roughLog(Done.Traits.Arguments) / 3;
  Edge[Returns] = isa<ReturnInst>(Here->getTerminator());
  if (const auto *Result =
          dyn_cast_or_null<Constant>(yieldOf(*Here, *Before))) {
    const auto *Number = dyn_cast<ConstantInt>(Result);
    Edge[YieldsConstant] = 1;
    if (Edge[Returns] != 0)
      Edge[CallersGiveUp] =
          callersGiveUp(Known.summaryOf(*Block.getParent()), *Result);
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

void EdgeDescriber::describeRegion(const BasicBlock &To,
                                   EdgeFeatures &Edge) const {
  using namespace EdgeFeature;
  if (Function.of(&To).Predecessors > 1 && Edge[EntersLoop] == 0)
    return;
  const Work &Region = Function.of(&To).Region;
  Edge[RegionSize] = roughLog(Region.Size) / 6;
  Edge[RegionShare] = static_cast<float>(Region.Size) /
                      Function.of(Function.Order.front()).Region.Size;
  Edge[RegionCalls] = roughLog(Region.Calls) / 3;
  Edge[RegionStores] = roughLog(Region.Stores) / 4;
  Edge[RegionBranches] = roughLog(Region.Branches) / 4;
  Edge[RegionFloats] = Region.Floats != 0;
  Edge[RegionMayFail] = Region.MayFail;
  Edge[RegionLoops] = Region.Loops != 0;
  Edge[RegionReports] = Region.Reports / (Region.Calls + 0.5F);
  Edge[RegionAllocates] = Region.Traits.has(CallTraits::Allocates) ||
                          Region.Traits.has(CallTraits::CalleeAllocates);
}

void EdgeDescriber::describeWaysOut() {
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

void EdgeDescriber::describe() {
  findEdges();
  describeOutcomes();
  for (auto [To, Index] : EdgeTo) {
    describeDestination(*To, Out.Edges[Index]);
    describeFirstSteps(*To, Out.Edges[Index]);
    describeRegion(*To, Out.Edges[Index]);
  }
  describeWaysOut();
}

} // namespace

void dlhybrid::describeEdges(const Flow &Function, const Callees &Known,
                             const Condition &Test, Branch &Out) {
  EdgeDescriber(Function, Known, Test, Out).describe();
}
