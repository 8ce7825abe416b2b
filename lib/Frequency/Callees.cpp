#include "Callees.h"

#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace dlhybrid;
using namespace llvm;

const CallBase *dlhybrid::asRealCall(const Instruction &I) {
  constexpr uint64_t LongestInlineCopy = 128;
  if (const auto *Copy = dyn_cast<MemIntrinsic>(&I)) {
    const auto *Length = dyn_cast<ConstantInt>(Copy->getLength());
    return !Length || Length->getValue().ugt(LongestInlineCopy) ? Copy
                                                                : nullptr;
  }
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && !isa<IntrinsicInst>(Call) && !Call->isInlineAsm() ? Call
                                                                   : nullptr;
}

static bool isStringLiteral(const Value *Argument) {
  const auto *Global = dyn_cast<GlobalVariable>(Argument);
  if (!Global || !Global->isConstant() || !Global->hasInitializer())
    return false;
  const auto *Text = dyn_cast<ConstantDataArray>(Global->getInitializer());
  return Text && Text->isString() && Text->getAsString().back() == 0;
}

static bool isReturned(const CallBase &Call) {
  if (!Call.hasOneUse())
    return false;
  const User *Only = Call.user_back();
  return isa<ReturnInst>(Only) || (isa<PHINode>(Only) && Only->hasOneUse() &&
                                   isa<ReturnInst>(Only->user_back()));
}

/// What the call shows by itself.
static CallTraits describeSite(const CallBase &Call) {
  CallTraits Traits;
  Traits.set(CallTraits::Exists, true);
  if (isa<MemIntrinsic>(Call)) {
    Traits.set(CallTraits::CopiesMemory, true);
    return Traits;
  }
  Traits.Arguments = Call.arg_size();
  Attribute Stated = Call.getFnAttr(Attribute::AllocKind);
  auto Is = [Kind = Stated.isValid()
                        ? Stated.getAllocKind()
                        : AllocFnKind::Unknown](AllocFnKind Wanted) {
    return (Kind & Wanted) != AllocFnKind::Unknown;
  };
  // Only operator new and operator delete are called as builtins.
  bool IsOperator = Call.hasFnAttr(Attribute::Builtin);
  Traits.set(CallTraits::IsIndirect, Call.isIndirectCall());
  Traits.set(CallTraits::IsVariadic, Call.getFunctionType()->isVarArg());
  Traits.set(CallTraits::IsPure, Call.onlyReadsMemory());
  Traits.set(CallTraits::PassesString,
             !Call.onlyReadsMemory() && any_of(Call.args(), isStringLiteral));
  Traits.set(CallTraits::Recurses,
             Call.getCalledFunction() == Call.getFunction());
  Traits.set(CallTraits::ResultIsUsed, !Call.use_empty());
  Traits.set(CallTraits::ResultIsReturned, isReturned(Call));
  Traits.set(CallTraits::Allocates, Is(AllocFnKind::Alloc) ||
                                        Call.returnDoesNotAlias() ||
                                        Call.hasFnAttr(Attribute::AllocSize));
  Traits.set(CallTraits::Reallocates, Is(AllocFnKind::Realloc));
  Traits.set(CallTraits::Frees, Is(AllocFnKind::Free) ||
                                    (IsOperator && Call.getType()->isVoidTy()));
  return Traits;
}

/// Whether the block is the whole of an if without an else, or of an early
/// exit.
static bool isSkippable(const BasicBlock &Block) {
  const BasicBlock *Before = Block.getUniquePredecessor();
  const BasicBlock *After = Block.getUniqueSuccessor();
  return Before && succ_size(Before) == 2 &&
         !isa<InvokeInst>(Before->getTerminator()) &&
         (succ_empty(&Block) ||
          (After &&
           (succ_empty(After) || is_contained(successors(Before), After))));
}

void Sources::add(const Value *V, unsigned Depth) {
  if (Constants.size() == MostKept)
    return;
  const auto *Phi = dyn_cast<PHINode>(V);
  const auto *Select = dyn_cast<SelectInst>(V);
  if (isa<Constant>(V) && !isa<UndefValue>(V))
    Constants.push_back(cast<Constant>(V));
  else if (!Depth || (!Phi && !Select))
    ++Others;
  else
    for (const Value *Each :
         Phi ? Phi->incoming_values() : drop_begin(Select->operands())) {
      if (Others >= MostKept || Constants.size() == MostKept)
        return;
      add(Each, Depth - 1);
    }
}

/// A global, or else the field by its type-based alias tag. Null if unknown.
static const void *placeOf(const Instruction &Access) {
  const Value *Address = getLoadStorePointerOperand(&Access);
  if (isa<Constant>(Address))
    return Address;
  const MDNode *Tag = Access.getMetadata(LLVMContext::MD_tbaa);
  return Tag && Tag->getOperand(0) != Tag->getOperand(1) ? Tag : nullptr;
}

Sources Callees::sourcesOf(const Value &V) const {
  const auto *Load = dyn_cast<LoadInst>(&V);
  return Written.lookup(Load ? placeOf(*Load) : &V);
}

/// The branch that ends a call's block, if it tests the result.
static const BranchInst *testOf(const CallBase &Call) {
  const auto *Test = dyn_cast<BranchInst>(Call.getParent()->getTerminator());
  if (!Test || !Test->isConditional())
    return nullptr;
  const auto *Comparison = dyn_cast<ICmpInst>(Test->getCondition());
  return (Comparison ? Comparison->getOperand(0) : Test->getCondition()) ==
                 &Call
             ? Test
             : nullptr;
}

void Callees::noteCall(const CallBase &Call, const Function &Callee) {
  constexpr unsigned MostTestsKept = 4;
  Summary &Called = Summaries[&Callee];
  ++Called.Sites;
  Called.SkippableSites += isSkippable(*Call.getParent());
  if (Callee.isDeclaration())
    return;
  Called.Recurses |= Call.getFunction() == &Callee;
  Called.IgnoringSites += Call.use_empty() && !Call.getType()->isVoidTy();
  if (const BranchInst *Test = testOf(Call);
      Test && ++Called.TestingSites <= MostTestsKept)
    Called.FirstTests.push_back(Test);
  for (auto [Formal, Actual] : zip(Callee.args(), Call.args()))
    Written[&Formal].add(Actual);
}

void Callees::summarize(const Function &F, std::vector<CallEdge> &Edges) {
  CallTraits Body, Inside;
  SmallPtrSet<const BasicBlock *, 32> Earlier;
  for (const BasicBlock &Block : F) {
    Earlier.insert(&Block);
    Body.set(CallTraits::CalleeLoops,
             any_of(successors(&Block), [&](const BasicBlock *Next) {
               return Earlier.contains(Next);
             }));
    for (const Instruction &I : Block) {
      Body.CalleeSize += !I.isDebugOrPseudoInst();
      if (const auto *Store = dyn_cast<StoreInst>(&I))
        if (const void *Place = placeOf(I))
          Written[Place].add(Store->getValueOperand());
      if (isa<ReturnInst>(I) && I.getNumOperands())
        Summaries[&F].Results.add(I.getOperand(0), 2);
      const CallBase *Call = asRealCall(I);
      if (!Call)
        continue;
      CallTraits Site = describeSite(*Call);
      Inside.add(Site);
      Body.set(CallTraits::CalleeMayFail, Call->doesNotReturn());
      // A report that a branch can skip is the callee's own error path.
      Body.set(CallTraits::CalleeReports,
               Site.reports() && !isSkippable(Block));
      if (const Function *Callee = Call->getCalledFunction()) {
        noteCall(*Call, *Callee);
        Edges.emplace_back(&F, Callee);
      }
    }
  }
  Body.set(CallTraits::CalleeIsLeaf, !Inside.has(CallTraits::Exists));
  Body.set(CallTraits::CalleeAllocates,
           Inside.has(CallTraits::Allocates) ||
               Inside.has(CallTraits::Reallocates));
  Summaries[&F].Body = Body;
}

Callees::Callees(const Module &Unit) {
  std::vector<CallEdge> Edges;
  for (const Function &F : Unit)
    if (!F.isDeclaration())
      summarize(F, Edges);
  // Programs wrap their allocator, so callers of a wrapper allocate too.
  erase_if(Edges, [&](CallEdge Call) {
    return !Summaries[Call.second].Body.has(CallTraits::CalleeAllocates);
  });
  for (CallEdge Call : Edges)
    Summaries[Call.first].Body.set(CallTraits::CalleeAllocates, true);
}

CallTraits Callees::describe(const CallBase &Call) const {
  CallTraits Traits = describeSite(Call);
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || Callee->isIntrinsic())
    return Traits;
  const Summary &Called = summaryOf(*Callee);
  Traits.CalleeSites = Called.Sites;
  Traits.SlowPathShare = Called.slowPathShare();
  Traits.set(CallTraits::IsExternal, Callee->isDeclaration());
  Traits.add(Called.Body);
  return Traits;
}
