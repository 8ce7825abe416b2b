#include "Evidence.h"
#include "Operands.h"

#include "llvm/IR/PatternMatch.h"

using namespace dlhybrid;
using namespace llvm;
using namespace llvm::PatternMatch;

/// Any address that is not null stands as 1.
static std::optional<APInt> numberOf(const Value *V) {
  if (const auto *Number = dyn_cast<ConstantInt>(V))
    return Number->getValue();
  if (isa<ConstantPointerNull, GlobalValue>(V))
    return APInt(64, isa<GlobalValue>(V));
  return std::nullopt;
}

static std::optional<bool> holds(const APInt &Left, CmpInst::Predicate Relation,
                                 const Value *Right) {
  std::optional<APInt> Bound = numberOf(Right);
  if (!Bound || isa<GlobalValue>(Right) || !CmpInst::isIntPredicate(Relation))
    return std::nullopt;
  return ICmpInst::compare(Left.sextOrTrunc(Bound->getBitWidth()), *Bound,
                           Relation);
}

static float givesUp(const BasicBlock *Block) {
  if (const BasicBlock *Next = Block->getSingleSuccessor())
    Block = Next;
  return succ_empty(Block);
}

float dlhybrid::callersGiveUp(const Callees::Summary &Callee,
                              const Constant &Result) {
  std::optional<APInt> Number = numberOf(&Result);
  if (!Number)
    return 0;
  float Sum = 0;
  for (const BranchInst *Test : Callee.FirstTests) {
    const auto *Comparison = dyn_cast<ICmpInst>(Test->getCondition());
    if (std::optional<bool> Outcome =
            Comparison ? holds(*Number, Comparison->getPredicate(),
                               Comparison->getOperand(1))
                       : !Number->isZero())
      Sum += givesUp(Test->getSuccessor(!*Outcome)) -
             givesUp(Test->getSuccessor(*Outcome));
  }
  return Sum / (Callee.FirstTests.size() + 0.5F);
}

// Without a library's description, LLVM reads no names either.
Evidence::Evidence(llvm::Function &F, Flow &Function, const Callees &Known)
    : Function(Function), Known(Known),
      Estimates(F, Function.Loops, /*TLI=*/nullptr, &Function.Dominators,
                &Function.PostDominators) {}

/// Two loads of one field are the same subject.
static std::pair<const Value *, const Value *>
subjectOf(const Condition &Test) {
  const LoadInst *Load = loadBehind(Test.compared());
  if (!Load)
    return {withoutCasts(Test.compared()), nullptr};
  const auto *Field = dyn_cast<GEPOperator>(Load->getPointerOperand());
  return {objectOf(*Load), Field
                               ? Field->getOperand(Field->getNumOperands() - 1)
                               : objectOf(*Load)};
}

void Evidence::count(const Condition &Test) {
  ++Subjects[subjectOf(Test)].Tests;
}

void Evidence::describeEarlierTests(const Condition &Test, Branch &Out) {
  Subject &Same = Subjects[subjectOf(Test)];
  const BasicBlock *Block = Out.Terminator->getParent();
  bool Follows = Same.LastBranch && Function.Dominators.dominates(
                                        Same.LastBranch->getParent(), Block);
  Same.TestsOnTheWay = Follows ? Same.TestsOnTheWay + 1 : 0;
  Out.Features[BranchFeature::TestsBefore] = roughLog(Same.TestsOnTheWay) / 2;
  Out.Features[BranchFeature::TestsOfLeft] = roughLog(Same.Tests - 1) / 3;
  if (Follows && Test.bound() && Test.bound() == Same.LastTest->bound() &&
      Test.relation() == Same.LastTest->relation())
    for (unsigned Edge : {0, 1}) {
      const BasicBlock *Taken = Same.LastBranch->getSuccessor(Edge);
      Out.Edges[Edge][EdgeFeature::RepeatsEarlierOutcome] =
          Function.of(Taken).Predecessors == 1 &&
          Function.Dominators.dominates(Taken, Block);
    }
  Same.LastTest = &Test;
  Same.LastBranch = Out.Terminator;
}

void Evidence::describeSources(const Condition &Test, Branch &Out) const {
  const Value *Left = withoutCasts(Test.compared());
  const APInt *Mask = nullptr;
  if (const Value *Masked = nullptr;
      match(Left, m_And(m_Value(Masked), m_APInt(Mask))))
    Left = withoutCasts(Masked);
  const auto *Switch = dyn_cast<SwitchInst>(Out.Terminator);
  auto EdgeFor = [&](const Constant *Source) -> EdgeFeatures * {
    std::optional<APInt> Number = numberOf(Source);
    // The comparison would extend it by its sign.
    if (Number && isa<ZExtInst>(Test.compared()))
      Number = Number->zext(Number->getBitWidth() + 1);
    if (Number && Mask)
      Number = Number->zextOrTrunc(Mask->getBitWidth()) & *Mask;
    if (Switch && Source->getType() == Switch->getCondition()->getType() &&
        isa<ConstantInt>(Source) && !Mask)
      return &Out.Edges[Out.EdgeOfSuccessor
                            [Switch->findCaseValue(cast<ConstantInt>(Source))
                                 ->getSuccessorIndex()]];
    std::optional<bool> Outcome =
        Number && Test.bound() ? holds(*Number, Test.relation(), Test.bound())
                               : std::nullopt;
    return Outcome ? &Out.Edges[!*Outcome] : nullptr;
  };

  Sources From;
  if (const auto *Call = dyn_cast<CallBase>(Left)) {
    if (const auto *Callee = Call->getCalledFunction();
        Callee && !Callee->isDeclaration())
      From = Known.summaryOf(*Callee).Results;
  } else if (isa<PHINode, SelectInst>(Left)) {
    From.add(Left, 2);
  } else {
    From = Known.sourcesOf(*Left);
  }
  float Share = 1 / (From.Constants.size() + From.Others + 0.5F);
  Out.Features[BranchFeature::KnownSources] =
      roughLog(From.Constants.size() + From.Others) / 4;
  for (const Constant *Each : From.Constants)
    if (EdgeFeatures *Edge = EdgeFor(Each)) {
      (*Edge)[EdgeFeature::SourcesThatTakeIt] += Share;
      Out.Features[BranchFeature::KnownShare] += Share;
    }

  const auto *Load = dyn_cast<LoadInst>(Left);
  const auto *Global =
      Load ? dyn_cast<GlobalVariable>(Load->getPointerOperand()) : nullptr;
  if (Global && Global->hasInitializer())
    if (EdgeFeatures *Edge = EdgeFor(Global->getInitializer()))
      (*Edge)[EdgeFeature::InitialValueTakesIt] = 1;
}

void Evidence::describe(const Condition &Test, Branch &Out) {
  describeEarlierTests(Test, Out);
  describeSources(Test, Out);
  for (auto [Successor, Edge] : enumerate(Out.EdgeOfSuccessor))
    Out.Edges[Edge][EdgeFeature::EstimateOfLLVM] +=
        2.0F *
        Estimates.getEdgeProbability(Out.Terminator->getParent(), Successor)
            .getNumerator() /
        BranchProbability::getDenominator();
}
