// On x86-64 a jump of over 127 bytes is three or four bytes longer. LLVM puts
// each side path at the end of its loop or function, and our odds make many of
// them. So each chain of blocks that fall into one another moves beside a chain
// that it jumps to or from, where that shortens jumps. No more jumps are taken.
#include "dlhybrid/CodeGen/Passes.h"
#include "dlhybrid/CodeGen/Served.h"
#include "dlhybrid/Support/MachinePass.h"

#include "llvm/ADT/Statistic.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/IR/Function.h"
#include "llvm/Target/TargetMachine.h"

using namespace dlhybrid;
using namespace llvm;

#define DEBUG_TYPE "dlhybrid"
ALWAYS_ENABLED_STATISTIC(NumChainsMoved, "Chains of blocks moved");

namespace {

/// Sizes are guessed, so a jump may be short up to this distance, and is sure
/// to be if it is shorter by Doubt.
constexpr int Reach = 147, Doubt = 40;
/// A jump to an aligned block is hot, and its loop should stay together.
constexpr int HotWeight = 3;
/// Only a hint makes a branch rarer than one in this many.
constexpr unsigned RarestGuess = 1000;

int guessBytes(const MachineInstr &MI) {
  if (MI.isMetaInstruction())
    return 0;
  if (MI.isCall())
    return 5;
  if (MI.isTerminator())
    return 3;
  if (!MI.getNumExplicitOperands() ||
      (MI.getNumExplicitOperands() == 1 && MI.mayLoadOrStore()))
    return 2;
  int Bytes = 3;
  for (const MachineOperand &MO : MI.explicit_operands())
    if (MO.isImm())
      Bytes += !isInt<8>(MO.getImm()) ? 4 : MO.getImm() > 1 || MO.getImm() < 0;
    else if (!MO.isReg())
      Bytes += 4;
  return Bytes;
}

struct Chain;

/// Offsets count from the start of a chain.
struct Jump {
  Chain *To;
  int FromOffset, ToOffset;
  int Weight;
};

struct Chain {
  MachineBasicBlock *First = nullptr, *Last = nullptr;
  int Bytes = 0;
  /// Those to other chains that could be short.
  SmallVector<Jump, 2> Jumps;
  SmallVector<Chain *, 4> Partners;
  /// Not if only tables, exceptions and branches hinted as rare lead to it.
  bool MayMove = false;
  Chain *Previous = nullptr, *Next = nullptr;
  /// For gainAfter().
  std::optional<int> Start;

  bool isNearBorder(int Offset) const {
    return Offset < Reach || Bytes - Offset < Reach;
  }
  void addPartner(Chain &Other) {
    if (Partners.size() < 4 && !is_contained(Partners, &Other))
      Partners.push_back(&Other);
  }
  void unlink() const {
    Previous->Next = Next;
    if (Next)
      Next->Previous = Previous;
  }
  void linkAfter(Chain &Other) {
    Previous = &Other;
    Next = std::exchange(Other.Next, this);
    if (Next)
      Next->Previous = this;
  }
};

std::vector<Chain> findChains(MachineFunction &MF) {
  struct Spot {
    unsigned Owner;
    int Begin, End;
  };
  std::vector<Spot> Spots(MF.getNumBlockIDs());
  std::vector<Chain> Chains;
  for (MachineBasicBlock &MBB : MF) {
    if (Chains.empty() || !Chains.back().Last->canFallThrough())
      Chains.emplace_back().First = &MBB;
    Chain &Own = Chains.back();
    int Begin = Own.Bytes += MBB.getAlignment().value() / 2;
    for (const MachineInstr &MI : MBB)
      Own.Bytes += guessBytes(MI);
    Own.Last = &MBB;
    Spots[MBB.getNumber()] = {static_cast<unsigned>(Chains.size() - 1), Begin,
                              Own.Bytes};
  }
  for (MachineBasicBlock &MBB : MF)
    for (const MachineInstr &MI : MBB.terminators()) {
      if (!MI.isBranch() || !MI.getOperand(0).isMBB())
        continue;
      MachineBasicBlock *Target = MI.getOperand(0).getMBB();
      Spot Here = Spots[MBB.getNumber()], There = Spots[Target->getNumber()];
      Chain &From = Chains[Here.Owner], &To = Chains[There.Owner];
      if (&From == &To)
        continue;
      if (MBB.getSuccProbability(find(MBB.successors(), Target)) >
          BranchProbability(1, RarestGuess))
        To.MayMove = true;
      if (!From.isNearBorder(Here.End) || !To.isNearBorder(There.Begin))
        continue;
      int Saved = MI.isConditionalBranch() ? 4 : 3;
      From.Jumps.push_back(
          {&To, Here.End, There.Begin,
           Target->getAlignment() > 1 ? HotWeight * Saved : Saved});
      From.addPartner(To);
      To.addPartner(From);
    }
  for (auto [Before, After] : zip(Chains, drop_begin(Chains)))
    After.linkAfter(Before);
  return Chains;
}

/// What the jumps gain if Moved, which is in no order now, follows Left.
int gainAfter(Chain &Left, Chain &Moved) {
  SmallVector<Chain *, 16> Near;
  int Offset = 0;
  for (Chain *Each = &Left; Each && -Offset < Reach; Each = Each->Previous) {
    Each->Start = Offset -= Each->Bytes;
    Near.push_back(Each);
  }
  Offset = 0;
  for (Chain *Each = Left.Next; Each && Offset < Reach; Each = Each->Next) {
    Each->Start = Moved.Bytes + std::exchange(Offset, Offset + Each->Bytes);
    Near.push_back(Each);
  }
  Moved.Start = 0;
  Near.push_back(&Moved);
  auto Shortness = [](int Bytes) {
    return std::clamp(Reach - Bytes, 0, Doubt);
  };
  int Gain = 0;
  for (const Chain *From : Near)
    for (const Jump &Each : From->Jumps) {
      if (!Each.To->Start)
        continue;
      int Bytes = std::abs(*From->Start + Each.FromOffset - *Each.To->Start -
                           Each.ToOffset);
      if (From == &Moved || Each.To == &Moved)
        Gain += Each.Weight * Shortness(Bytes);
      else if ((*From->Start < 0) != (*Each.To->Start < 0))
        Gain -=
            Each.Weight * (Shortness(Bytes - Moved.Bytes) - Shortness(Bytes));
    }
  for (Chain *Each : Near)
    Each->Start.reset();
  return Gain;
}

/// Returns whether it found a better place.
bool move(Chain &Moved) {
  Moved.unlink();
  Chain *Old = Moved.Previous, *Best = Old;
  // A byte, so that the order is not changed for nothing.
  int Most = gainAfter(*Old, Moved) + Doubt;
  SmallPtrSet<Chain *, 16> Tried{nullptr, Old};
  for (Chain *Partner : Moved.Partners)
    for (Chain *Left : {Partner, Partner->Previous})
      if (Tried.insert(Left).second)
        if (int Gain = gainAfter(*Left, Moved); Gain > Most)
          std::tie(Best, Most) = std::pair(Left, Gain);
  Moved.linkAfter(*Best);
  return Best != Old;
}

void dropJumpToNext(MachineBasicBlock &MBB, const MachineBasicBlock *Next) {
  auto Last = MBB.getLastNonDebugInstr();
  if (Last != MBB.end() && Last->isUnconditionalBranch() &&
      Last->getOperand(0).isMBB() && Last->getOperand(0).getMBB() == Next)
    Last->eraseFromParent();
}

bool shortenJumps(MachineFunction &MF) {
  const Function &F = MF.getFunction();
  // With a profile, what is out of line is known to be cold. Only ELF's unwind
  // table is sure to be mended for the new order.
  if (!isServed(F) || !MF.getTarget().getTargetTriple().isOSBinFormatELF() ||
      F.hasOptNone() || F.hasProfileData() || MF.size() < 3 ||
      MF.hasEHScopes() || MF.hasBBSections())
    return false;
  std::vector<Chain> Chains = findChains(MF);
  unsigned Moves = 0;
  if (Chains.size() > 2)
    for (Chain &Each : drop_begin(Chains))
      Moves += Each.MayMove && !Each.Partners.empty() && move(Each);
  if (!Moves)
    return false;
  NumChainsMoved += Moves;
  for (Chain *Each = Chains.front().Next; Each; Each = Each->Next) {
    MachineBasicBlock &Before = *Each->Previous->Last;
    if (Before.getNextNode() != Each->First)
      MF.splice(std::next(Before.getIterator()), Each->First->getIterator(),
                std::next(Each->Last->getIterator()));
    dropJumpToNext(Before, Each->First);
  }
  return true;
}

} // namespace

char &dlhybrid::ShortJumpsID = definePass<shortenJumps>(
    "dlhybrid-shorten-jumps", "Move side paths near their branches");
