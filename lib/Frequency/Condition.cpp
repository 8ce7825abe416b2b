#include "Condition.h"
#include "Operands.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace dlhybrid;
using namespace llvm;
using namespace llvm::PatternMatch;

Condition::Condition(const Instruction &Terminator, const Flow &Function)
    : Block(Terminator.getParent()), Nest(Function.Loops.getLoopFor(Block)) {
  if (const auto *Switch = dyn_cast<SwitchInst>(&Terminator)) {
    Left = Whole = Switch->getCondition();
    return;
  }
  const Value *Test = Whole = cast<BranchInst>(Terminator).getCondition();
  if (const auto *Frozen = dyn_cast<FreezeInst>(Test))
    Test = Frozen->getOperand(0);
  const Value *Last = nullptr;
  IsConjunction = match(Test, m_LogicalAnd(m_Value(), m_Value(Last)));
  IsDisjunction =
      !IsConjunction && match(Test, m_LogicalOr(m_Value(), m_Value(Last)));
  if (IsConjunction || IsDisjunction)
    Test = Last;
  if (const auto *Comparison = dyn_cast<CmpInst>(Test)) {
    Left = Comparison->getOperand(0);
    Right = Comparison->getOperand(1);
    Relation = Comparison->getPredicate();
  } else {
    Left = Test;
    Right = ConstantInt::getFalse(Test->getContext());
    Relation = CmpInst::ICMP_NE;
  }
  // What varies goes left, as in `used + 1 > capacity` and `i < n`.
  auto Variation = [&](const Value *V) {
    if (isa<Constant>(V))
      return 0;
    return 1 + 2 * (Nest && !Nest->isLoopInvariant(V)) +
           isa<BinaryOperator, GetElementPtrInst, PHINode>(withoutCasts(V));
  };
  if (Variation(Left) < Variation(Right)) {
    std::swap(Left, Right);
    Relation = CmpInst::getSwappedPredicate(Relation);
  }
}

const PHINode *Condition::counter() const {
  const Value *V = withoutCasts(Left);
  if (isa<AddOperator, GetElementPtrInst>(V))
    V = cast<User>(V)->getOperand(0);
  const auto *Phi = dyn_cast<PHINode>(V);
  return Phi && Nest && Phi->getParent() == Nest->getHeader() ? Phi : nullptr;
}

uint64_t Condition::tripCount() const {
  const PHINode *Phi = counter();
  const APInt *Bound = nullptr, *Start = nullptr, *Step = nullptr;
  if (!Phi || Phi->getNumIncomingValues() != 2 || !Right ||
      !match(Right, m_APInt(Bound)))
    return 0;
  for (const Value *Incoming : Phi->incoming_values())
    if (!match(Incoming, m_APInt(Start)))
      match(Incoming, m_Add(m_Specific(Phi), m_APInt(Step)));
  if (!Start || !Step || Step->isZero())
    return 0;
  constexpr uint64_t Most = 1023;
  return (Bound->sextOrTrunc(Start->getBitWidth()) - *Start)
      .abs()
      .udiv(Step->abs())
      .getLimitedValue(Most);
}

bool Condition::reads(const Value *Address) const {
  return any_of(std::array{Left, Right}, [&](const Value *Side) {
    const LoadInst *Load = Side ? loadBehind(Side) : nullptr;
    return Load && Load->getPointerOperand() == Address;
  });
}

/// Null unless Address is a pointer plus a constant number of bytes.
static const Value *baseOf(const Value *Address, const APInt *&Offset) {
  // LLVM's matcher takes the index for granted.
  const auto *Sum = dyn_cast<GEPOperator>(Address);
  return Sum && Sum->getNumIndices() == 1 &&
                 match(Sum, m_PtrAdd(m_Value(), m_APInt(Offset)))
             ? Sum->getPointerOperand()
             : nullptr;
}

void Condition::describeCounter(BranchFeatures &Out) const {
  using namespace BranchFeature;
  const PHINode *Phi = counter();
  if (!Phi || Phi->getNumIncomingValues() != 2)
    return;
  for (const Value *Incoming : Phi->incoming_values()) {
    const APInt *Step = nullptr;
    Out[CounterStartsKnown] += isa<Constant>(Incoming);
    if (match(Incoming, m_Add(m_Specific(Phi), m_APInt(Step))) ||
        baseOf(Incoming, Step) == Phi) {
      Out[CounterStep] = roughLog(Step->abs().getLimitedValue(255)) / 4;
      Out[CountsDown] = Step->isNegative();
    }
  }
}

static void describeLoad(const LoadInst &Load, BranchFeatures &Out) {
  using namespace BranchFeature;
  const auto *Address = dyn_cast<GEPOperator>(Load.getPointerOperand());
  const Value *Object = objectOf(Load);
  const auto *Global = dyn_cast<GlobalVariable>(Object);
  Out[LeftIsLoaded] = 1;
  Out[LeftIsGlobal] = isa<Constant>(Object);
  Out[LeftIsElement] = Address && !Address->hasAllConstantIndices();
  Out[LeftIsLocal] = isa<AllocaInst>(Object);
  Out[LeftIsOfArgument] = isa<Argument>(Object);
  Out[LeftIsOfLoaded] = isa<LoadInst>(Object);
  Out[LeftIsOfPhi] = isa<PHINode>(Object);
  Out[LeftIsOfTable] = Global && Global->isConstant();
  if (const APInt *Offset = nullptr; baseOf(Load.getPointerOperand(), Offset))
    Out[LeftOffset] = roughLog(Offset->abs().getLimitedValue(4095)) / 8;
}

static bool isStored(const Value &V) {
  constexpr unsigned MostUses = 8;
  return isa<Instruction>(V) && !V.hasNUsesOrMore(MostUses) &&
         any_of(V.users(), [&](const User *Each) {
           return isa<StoreInst>(Each) && Each->getOperand(0) == &V;
         });
}

void Condition::describeLeft(const Callees &Known, BranchFeatures &Out) const {
  using namespace BranchFeature;
  const Value *V = withoutCasts(Left);
  if (const LoadInst *Load = loadBehind(V))
    describeLoad(*Load, Out);
  if (const CallBase *Call =
          isa<Instruction>(V) ? asRealCall(*cast<Instruction>(V)) : nullptr) {
    CallTraits Traits = Known.describe(*Call);
    Out[LeftIsResult] = 1;
    Out[LeftIsAllocation] = Traits.has(CallTraits::Allocates) ||
                            Traits.has(CallTraits::CalleeAllocates);
    Out[LeftIsPureResult] = Traits.has(CallTraits::IsPure);
    Out[LeftIsIndirectResult] = Traits.has(CallTraits::IsIndirect);
    Out[LeftIsExternalResult] = Traits.has(CallTraits::IsExternal);
    Out[LeftIsResultOfText] = any_of(Call->args(), IsaPred<GlobalVariable>);
  }
  Out[LeftIsShifted] = match(V, m_Shift(m_Value(), m_Value()));
  Out[LeftIsProduct] = match(V, m_Mul(m_Value(), m_Value())) ||
                       match(V, m_IRem(m_Value(), m_Value())) ||
                       match(V, m_IDiv(m_Value(), m_Value()));
  Out[LeftIsIntrinsic] = isa<IntrinsicInst>(V);
  Out[LeftIsStored] = isStored(*V);
  Out[LeftIsFromEarlier] =
      isa<Instruction>(V) && cast<Instruction>(V)->getParent() != Block;
  if (const APInt *Mask = nullptr; match(V, m_And(m_Value(), m_APInt(Mask)))) {
    Out[MaskIsLowBits] = Mask->isMask();
    Out[MaskMagnitude] = roughLog(Mask->getActiveBits()) / 4;
  }
  Out[LeftIsArgument] =
      isa<Argument>(V) ||
      (isa<BinaryOperator>(V) && isa<Argument>(cast<User>(V)->getOperand(0)));
  Out[LeftIsPhi] = isa<PHINode, SelectInst>(V);
  Out[LeftIsCounter] = counter() != nullptr;
  Out[LeftIsMasked] = match(V, m_And(m_Value(), m_Value()));
  Out[LeftIsOneBit] = match(V, m_And(m_Value(), m_Power2()));
  Out[LeftIsSum] = isa<AddOperator, GetElementPtrInst>(V);
  Out[LeftIsDifference] =
      isa<SubOperator>(V) || match(V, m_Add(m_Value(), m_Negative()));
  Out[LeftIsOverflow] = isa<ExtractValueInst>(V);
  Out[LeftUses] = isa<Constant>(V)
                      ? 0
                      : 0.5F * (V->hasNUsesOrMore(2) + V->hasNUsesOrMore(4));
}

void Condition::describeRight(BranchFeatures &Out) const {
  using namespace BranchFeature;
  if (const auto *Number = dyn_cast<Constant>(Right)) {
    Out[RightIsConstant] = 1;
    Out[RightIsZero] = Number->isNullValue();
    Out[RightIsOne] = Number->isOneValue();
  }
  if (const auto *Number = dyn_cast<ConstantInt>(Right)) {
    Out[RightIsNegative] = Number->isNegative();
    Out[RightMagnitude] =
        roughLog(Number->getValue().abs().getLimitedValue(1U << 20)) / 10;
    uint64_t Bits = Number->getLimitedValue();
    Out[RightIsMinusOne] = Number->isMinusOne();
    Out[RightIsSmall] = Bits > 1 && Bits < 8;
    Out[RightIsPowerOfTwo] = Bits > 7 && isPowerOf2_64(Bits);
    Out[RightIsAllBitsBelow] = Bits > 6 && isPowerOf2_64(Bits + 1);
    Out[RightIsBlank] = Bits < 128 && isSpace(Bits);
    Out[RightIsPunctuation] = Bits < 128 && isPunct(Bits);
    Out[RightIsAlphanumeric] = Bits < 128 && isAlnum(Bits);
  }
  const Value *V = withoutCasts(Right);
  Out[RightIsAddress] = isa<GlobalValue, ConstantExpr>(V);
  Out[RightIsInFrame] = isa<AllocaInst>(V->stripInBoundsConstantOffsets());
  Out[RightIsPhi] = isa<PHINode, SelectInst>(V);
  Out[RightIsComputed] = isa<BinaryOperator, GetElementPtrInst>(V);
  Out[RightIsResult] = isa<CallBase>(V);
  Out[RightIsInvariant] = Nest && Nest->isLoopInvariant(Right);
  const LoadInst *First = loadBehind(Left), *Second = loadBehind(Right);
  Out[RightIsLoaded] = Second != nullptr;
  Out[RightIsArgument] = isa<Argument>(withoutCasts(Right));
  Out[FieldsOfOneObject] =
      First && Second && objectOf(*First) == objectOf(*Second);
  Out[IsSigned] = CmpInst::isSigned(Relation);
  Out[IsUnsigned] = CmpInst::isUnsigned(Relation);
}

void Condition::describe(const Callees &Known, BranchFeatures &Out) const {
  using namespace BranchFeature;
  describeLeft(Known, Out);
  describeCounter(Out);
  if (Right)
    describeRight(Out);
  const Type *Compared = withoutCasts(Left)->getType();
  Out[OnPointers] = Compared->isPointerTy();
  Out[OnFloats] = Compared->isFloatingPointTy();
  Out[OnBytes] = Compared->isIntegerTy(8);
  Out[OnHalves] = Compared->isIntegerTy(16);
  Out[OnWords] = Compared->isIntegerTy(64);
  Out[OnFlag] = Left->getType()->isIntegerTy(1);
  Out[IsCompound] = IsConjunction || IsDisjunction;
  Out[IsSwitch] = !Right;
  Out[IsInvariant] = Nest && Nest->isLoopInvariant(Whole);
}

void Condition::describeOutcome(bool Outcome, EdgeFeatures &Out) const {
  using namespace EdgeFeature;
  CmpInst::Predicate Holds =
      Outcome ? Relation : CmpInst::getInversePredicate(Relation);
  // The bits of a floating-point predicate say which orders satisfy it.
  bool OnFloats = CmpInst::isFPPredicate(Holds);
  auto Allows = [&](CmpInst::Predicate Order) { return (Holds & Order) != 0; };
  bool Less = OnFloats ? Allows(CmpInst::FCMP_OLT)
                       : Holds == CmpInst::ICMP_NE || ICmpInst::isLT(Holds) ||
                             ICmpInst::isLE(Holds);
  bool Greater = OnFloats ? Allows(CmpInst::FCMP_OGT)
                          : Holds == CmpInst::ICMP_NE ||
                                ICmpInst::isGT(Holds) || ICmpInst::isGE(Holds);
  Out[IfTrue] = Outcome;
  Out[IfEqual] = !Less && !Greater;
  Out[IfUnequal] = Less && Greater;
  Out[IfLess] = Less && !Greater;
  Out[IfGreater] = Greater && !Less;
  Out[IfAllHold] = Outcome ? IsConjunction : IsDisjunction;
  Out[IfAnyHolds] = Outcome ? IsDisjunction : IsConjunction;
}
