#include "Flow.h"
#include "Operands.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/PatternMatch.h"

using namespace dlhybrid;
using namespace llvm;

void Work::add(const Work &Other) {
  Size += Other.Size;
  Loads += Other.Loads;
  Stores += Other.Stores;
  Calls += Other.Calls;
  Reports += Other.Reports;
  Loops += Other.Loops;
  Branches += Other.Branches;
  Floats += Other.Floats;
  Products += Other.Products;
  Bytes += Other.Bytes;
  Vectors += Other.Vectors;
  StoresZero |= Other.StoresZero;
  Increments |= Other.Increments;
  MayFail |= Other.MayFail;
  StoresConstant |= Other.StoresConstant;
  StoresGlobal |= Other.StoresGlobal;
  Traits.add(Other.Traits);
}

void Flow::readBlock(const BasicBlock &Block, const Callees &Known,
                     BlockFacts &Facts) {
  Work &Own = Facts.Own;
  Own.Loops = Loops.isLoopHeader(&Block);
  for (const Instruction &I : Block) {
    Own.Size += !isa<PHINode>(I) && !I.isDebugOrPseudoInst() &&
                !I.isLifetimeStartOrEnd();
    Own.Loads += isa<LoadInst>(I);
    Own.Floats += I.getType()->isFPOrFPVectorTy();
    Own.Products += I.getOpcode() == Instruction::Mul || I.isShift() ||
                    I.getOpcode() == Instruction::Xor;
    Own.Bytes += isa<LoadInst>(I) && I.getType()->isIntegerTy(8);
    Own.Vectors += I.getType()->isVectorTy();
    if (const auto *Store = dyn_cast<StoreInst>(&I)) {
      using namespace PatternMatch;
      ++Own.Stores;
      Own.StoresZero |= match(Store->getValueOperand(), m_Zero());
      Own.Increments |= match(
          Store->getValueOperand(),
          m_Add(m_Load(m_Specific(Store->getPointerOperand())), m_Value()));
      Own.StoresConstant |= isa<Constant>(Store->getValueOperand());
      Own.StoresGlobal |= isa<Constant>(Store->getPointerOperand());
    } else if (const CallBase *Call = asRealCall(I)) {
      CallTraits Traits = Known.describe(*Call);
      ++Own.Calls;
      Own.Reports += Traits.reports();
      Own.Traits.add(Traits);
    }
    if (const auto *Call = dyn_cast<CallBase>(&I);
        Call && Call->hasFnAttr(Attribute::Cold))
      Facts.End = Fate::Cold;
  }
  Own.Branches = isa<BranchInst, SwitchInst>(Block.getTerminator()) &&
                 succ_size(&Block) > 1;
  Own.MayFail = isa<UnreachableInst>(Block.getTerminator());
  if (isa<UnreachableInst, ResumeInst>(Block.getTerminator()) ||
      Block.isEHPad())
    Facts.End = Fate::NeverReturns;
}

// A back edge counts as a way out that says nothing.
void Flow::lookAhead(unsigned Index) {
  BlockFacts &Facts = Blocks[Index];
  uint32_t Calls = UINT32_MAX, Reports = UINT32_MAX, Size = UINT32_MAX;
  Fate Best = succ_empty(Order[Index]) ? Fate::Usual : Fate::NeverReturns;
  for (const BasicBlock *Next : successors(Order[Index])) {
    static const BlockFacts Unknown;
    const BlockFacts &After = IndexOf.at(Next) > Index ? of(Next) : Unknown;
    Best = std::min(Best, After.End);
    if (After.End == Fate::NeverReturns)
      continue;
    Calls = std::min(Calls, After.CallsToReturn);
    Reports = std::min(Reports, After.ReportsToReturn);
    Size = std::min(Size, After.SizeToReturn);
  }
  if (Size == UINT32_MAX)
    Calls = Reports = Size = 0;
  Facts.CallsToReturn = Facts.Own.Calls + Calls;
  Facts.ReportsToReturn = Facts.Own.Reports + Reports;
  Facts.SizeToReturn = Facts.Own.Size + Size;
  Facts.End = std::max(Facts.End, Best);
}

/// Whether its next value is loaded through it, as in a linked list.
static bool chasesPointers(const PHINode &Phi) {
  return Phi.getType()->isPointerTy() &&
         any_of(Phi.incoming_values(), [&](const Value *Next) {
           const auto *Load = dyn_cast<LoadInst>(Next);
           return Load && objectOf(*Load) == &Phi;
         });
}

void Flow::sumLoops() {
  for (auto [Block, Facts] : zip(Order, Blocks))
    if (const Loop *Nest = Loops.getLoopFor(Block)) {
      LoopFacts &Sum = OfLoop[Nest];
      Sum.Body.add(Facts.Own);
      Sum.Exits += Nest->isLoopExiting(Block);
    }
  auto Nests = Loops.getLoopsInPreorder();
  // -O1 gives every loop the mark of an unroller's remainder, and a pragma
  // gives it to one. Only the unroller drops the loop's other marks.
  auto IsMarked = [](const Loop *Nest) {
    return getBooleanLoopAttribute(Nest, "llvm.loop.unroll.disable");
  };
  bool MayUnroll = !all_of(Nests, IsMarked);
  for (const Loop *Nest : reverse(Nests)) {
    LoopFacts &Sum = OfLoop[Nest];
    Sum.IsVectorized = getBooleanLoopAttribute(Nest, "llvm.loop.isvectorized");
    Sum.IsRemainder = (MayUnroll && IsMarked(Nest) && !hasMustProgress(Nest)) ||
                      (Sum.IsVectorized &&
                       none_of(*Nest->getHeader(), [](const Instruction &I) {
                         return I.getType()->isVectorTy();
                       }));
    for (const PHINode &Phi : Nest->getHeader()->phis()) {
      ++Sum.Phis;
      Sum.ChasesPointers |= chasesPointers(Phi);
    }
    if (const Loop *Outer = Nest->getParentLoop())
      OfLoop[Outer].Body.add(Sum.Body);
  }
}

Flow::Flow(Function &F, const Callees &Known)
    : Dominators(F), PostDominators(F), Loops(Dominators) {
  append_range(Order, ReversePostOrderTraversal<Function *>(&F));
  Blocks.resize(Order.size());
  IndexOf.reserve(Order.size());
  for (auto [Index, Block] : enumerate(Order))
    IndexOf[Block] = Index;
  auto DominatorOf = [&](unsigned Index) -> BlockFacts & {
    return Blocks[IndexOf.at(
        Dominators.getNode(Order[Index])->getIDom()->getBlock())];
  };
  for (unsigned Index = 0; Index < Order.size(); ++Index) {
    BlockFacts &Facts = Blocks[Index];
    readBlock(*Order[Index], Known, Facts);
    Facts.Region = Facts.Own;
    if (Index) {
      const BlockFacts &Above = DominatorOf(Index);
      Facts.CallsBefore = Above.CallsBefore + Above.Own.Calls;
      Facts.Guards =
          Above.Guards + (Facts.Predecessors == 1 && Above.Own.Branches);
    }
    SmallPtrSet<const BasicBlock *, 4> Distinct(succ_begin(Order[Index]),
                                                succ_end(Order[Index]));
    for (const BasicBlock *Next : Distinct)
      ++Blocks[IndexOf.at(Next)].Predecessors;
  }
  for (unsigned Index = Order.size(); Index--;) {
    lookAhead(Index);
    if (Index)
      DominatorOf(Index).Region.add(Blocks[Index].Region);
  }
  for (auto [Position, Block] : enumerate(F))
    if (auto Found = IndexOf.find(&Block); Found != IndexOf.end())
      Blocks[Found->second].Position = Position;
  sumLoops();
}
