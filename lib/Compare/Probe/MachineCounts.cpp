#include "MachineCounts.h"
#include "Guesses.h"
#include "IRCounts.h"

#include "llvm/IR/InstIterator.h"

using namespace dlhybrid;
using namespace llvm;

void MachineCounts::prepare(Module &Unit, const CountTable *Table) {
  std::vector<std::pair<const Function *, IRCounts>> Counted;
  for (Function &F : Unit)
    if (!F.isDeclaration())
      if (IRCounts Counts =
              Table ? countsFromTable(F, *Table) : countsFromWeights(F);
          !Counts.empty())
        Counted.emplace_back(&F, std::move(Counts));
  if (Counted.empty() && !sharesGuesses())
    return;
  labelInstructions(Unit);
  for (const auto &[F, Counts] : Counted) {
    std::vector<double> &ByLine = LabelCounts[F];
    ByLine = {Counts.lookup(&F->getEntryBlock())};
    for (const Instruction &I : instructions(F))
      if (ownLabel(I))
        ByLine.push_back(Counts.lookup(I.getParent()));
  }
}

void MachineCounts::guess(const Function &F, std::vector<double> ByLine) {
  if (!ByLine.empty() && LabelCounts.try_emplace(&F, std::move(ByLine)).second)
    Guessed = &F;
}

double MachineCounts::calls(const Function &F) const {
  auto Found = LabelCounts.find(&F);
  return Found == LabelCounts.end() ? 0 : Found->second.front();
}

/// A label or an access that is in more than one block gets no home. It has
/// been copied or lowered to branches, and has no vote.
template <typename Map, typename Key>
static void noteHome(Map &Homes, Key Which, const MachineBasicBlock &Block) {
  auto &Home = Homes.try_emplace(Which, &Block).first->second;
  if (Home != &Block)
    Home = nullptr;
}

MapVector<unsigned, const MachineBasicBlock *>
dlhybrid::findLabeledBlocks(const MachineFunction &MF) {
  MapVector<unsigned, const MachineBasicBlock *> Homes;
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI : Block.instrs()) {
      unsigned Line = MI.getDebugLoc() ? MI.getDebugLoc().getLine() : 0;
      // Allocators move and add these, with some neighbour's label.
      if (Line && !MI.isMetaInstruction() && !MI.isCopyLike() &&
          !MI.isMoveReg() && !MI.isUnconditionalBranch())
        noteHome(Homes, Line, Block);
    }
  Homes.remove_if([](const auto &Entry) { return !Entry.second; });
  return Homes;
}

void MachineCounts::noteAccesses(const MachineFunction &MF,
                                 const MachineFlow &Blocks) {
  Noted = &MF.getFunction();
  AccessCounts.clear();
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI : Block.instrs())
      // Equal accesses, such as to one slot, would be joined into one.
      if (!MI.memoperands_empty() && MI.memoperands()[0]->getValue())
        AccessCounts[MI.memoperands()[0]] += Blocks.count(Blocks.node(&Block));
}

void MachineCounts::voteByAccesses(const MachineFunction &MF,
                                   MachineFlow &Blocks) const {
  DenseMap<const MachineMemOperand *, const MachineBasicBlock *> Homes;
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI : Block.instrs())
      for (const MachineMemOperand *Access : MI.memoperands())
        noteHome(Homes, Access, Block);
  for (const MachineBasicBlock &Block : MF) {
    std::optional<double> Most;
    for (const MachineInstr &MI : Block.instrs()) {
      std::optional<double> Sum;
      for (const MachineMemOperand *Access : MI.memoperands())
        if (AccessCounts.contains(Access) && Homes[Access])
          Sum = Sum.value_or(0) + AccessCounts.lookup(Access);
      Most = std::max(Most, Sum);
    }
    if (unsigned Node = Blocks.node(&Block); Most && !Blocks.hasVotes(Node))
      Blocks.vote(Node, *Most);
  }
}

std::optional<MachineFlow>
MachineCounts::countBlocks(const MachineFunction &MF) const {
  auto Found = LabelCounts.find(&MF.getFunction());
  if (Found == LabelCounts.end())
    return std::nullopt;
  const std::vector<double> &ByLine = Found->second;
  MachineFlow Blocks(MF);
  Blocks.addEdges(MF);

  Blocks.vote(0, ByLine.front());
  if (Noted == &MF.getFunction())
    voteByAccesses(MF, Blocks);
  auto Homes = findLabeledBlocks(MF);
  Homes.remove_if([&](const auto &Entry) {
    auto [Line, Block] = Entry;
    return Line >= ByLine.size() || ByLine[Line] == UnknownCount ||
           Blocks.hasVotes(Blocks.node(Block));
  });
  for (auto [Line, Block] : Homes)
    Blocks.vote(Blocks.node(Block), ByLine[Line]);
  Blocks.solve();
  return Blocks;
}
