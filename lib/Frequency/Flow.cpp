#include "Flow.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace dlhybrid;
using namespace llvm;

void Work::add(const Work &Other) {
  Size += Other.Size;
  Loads += Other.Loads;
  Stores += Other.Stores;
  Calls += Other.Calls;
  Reports += Other.Reports;
  Loops += Other.Loops;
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
    if (const auto *Store = dyn_cast<StoreInst>(&I)) {
      ++Own.Stores;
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

void Flow::sumLoops() {
  for (auto [Block, Facts] : zip(Order, Blocks))
    if (const Loop *Nest = Loops.getLoopFor(Block)) {
      LoopFacts &Sum = OfLoop[Nest];
      Sum.Size += Facts.Own.Size;
      Sum.Calls += Facts.Own.Calls;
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
    if (const Loop *Outer = Nest->getParentLoop()) {
      OfLoop[Outer].Size += Sum.Size;
      OfLoop[Outer].Calls += Sum.Calls;
    }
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
    if (Index)
      Facts.CallsBefore =
          DominatorOf(Index).CallsBefore + DominatorOf(Index).Own.Calls;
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
  sumLoops();
}
