#include "MachineCounts.h"
#include "IRCounts.h"

#include "llvm/ADT/MapVector.h"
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
  if (Counted.empty())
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

double MachineCounts::calls(const Function &F) const {
  auto Found = LabelCounts.find(&F);
  return Found == LabelCounts.end() ? 0 : Found->second.front();
}

/// Marks a label or an access that is in more than one block. It has been
/// copied or lowered to branches, and has no vote.
static constexpr unsigned Many = ~0U;

template <typename Map, typename Key>
static void noteHome(Map &Homes, Key Which, unsigned Node) {
  unsigned &Home = Homes.try_emplace(Which, Node).first->second;
  if (Home != Node)
    Home = Many;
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
  DenseMap<const MachineMemOperand *, unsigned> Homes;
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI : Block.instrs())
      for (const MachineMemOperand *Access : MI.memoperands())
        noteHome(Homes, Access, Blocks.node(&Block));
  for (const MachineBasicBlock &Block : MF) {
    std::optional<double> Most;
    for (const MachineInstr &MI : Block.instrs()) {
      std::optional<double> Sum;
      for (const MachineMemOperand *Access : MI.memoperands())
        if (AccessCounts.contains(Access) && Homes[Access] != Many)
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
  MapVector<unsigned, unsigned> NodeOfLine;
  for (const MachineBasicBlock &Block : MF)
    for (const MachineInstr &MI : Block.instrs()) {
      unsigned Line = MI.getDebugLoc() ? MI.getDebugLoc().getLine() : 0;
      // Allocators move and add these, with some neighbour's label.
      if (!Line || Line >= ByLine.size() || MI.isMetaInstruction() ||
          MI.isCopyLike() || MI.isMoveReg() || MI.isUnconditionalBranch())
        continue;
      noteHome(NodeOfLine, Line, Blocks.node(&Block));
    }
  NodeOfLine.remove_if([&](const auto &Entry) {
    return Entry.second == Many || Blocks.hasVotes(Entry.second);
  });
  for (auto [Line, Node] : NodeOfLine)
    Blocks.vote(Node, ByLine[Line]);
  Blocks.solve();
  return Blocks;
}
