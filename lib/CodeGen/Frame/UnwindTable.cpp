#include "Frame/UnwindTable.h"

#include "llvm/CodeGen/CFIInstBuilder.h"
#include "llvm/Target/TargetMachine.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

/// One row of the table.
struct Row {
  Register Base;
  int64_t BaseDepth;
  bool IsSigned;
  SmallVector<std::optional<int64_t>, 8> SlotDepths = {};

  bool operator==(const Row &Other) const {
    return Base == Other.Base && BaseDepth == Other.BaseDepth &&
           IsSigned == Other.IsSigned && SlotDepths == Other.SlotDepths;
  }
};

/// Goes through the blocks in the order in which the unwinder reads them.
class TableWriter {
public:
  TableWriter(const MachineFunction &MF, const FrameStates &States)
      : States(States), MayRemember(!MF.hasInlineAsm()),
        Current(rowFor(States.AtEntry)) {}

  void beginSection();
  void write(MachineBasicBlock &MBB, FrameState State);

private:
  using Place = MachineBasicBlock::iterator;

  static CFIInstBuilder at(MachineBasicBlock &MBB, Place Before) {
    return {MBB, Before, MachineInstr::NoFlags};
  }
  Row rowFor(const FrameState &State) const;
  void changeTo(const Row &Goal, MachineBasicBlock &MBB, Place Before);
  bool recall(const Row &Goal, MachineBasicBlock &MBB, Place Before);
  void stateArguments(int64_t Bytes, MachineInstr &Call);

  const FrameStates &States;
  /// LLVM's assembler misreads relative directives after a recalled row, and
  /// inline assembly may hold some.
  bool MayRemember;
  Row Current;
  /// What a landing pad would find dropped from the stack.
  std::optional<int64_t> ArgumentBytes = 0;
  bool HasStatedArguments = false;
  /// The rows since the last recall, each with the directive that ended it.
  SmallVector<std::pair<Row, MachineInstr *>, 0> Ended;
};

Row TableWriter::rowFor(const FrameState &State) const {
  Row Result{State.FrameDepth ? States.FramePointer : States.StackPointer,
             State.FrameDepth.value_or(State.StackDepth), State.IsSigned};
  for (const FrameState::CallerValue &Value : State.Values)
    Result.SlotDepths.push_back(Value.SlotDepth);
  return Result;
}

void TableWriter::beginSection() {
  Current = rowFor(States.AtEntry);
  ArgumentBytes = 0;
  Ended.clear();
}

void TableWriter::changeTo(const Row &Goal, MachineBasicBlock &MBB,
                           Place Before) {
  if (Goal == Current)
    return;
  MachineInstrSpan Added(Before, &MBB);
  CFIInstBuilder Out = at(MBB, Before);
  if (Goal.Base != Current.Base && Goal.BaseDepth != Current.BaseDepth)
    Out.buildDefCFA(Goal.Base, Goal.BaseDepth);
  else if (Goal.Base != Current.Base)
    Out.buildDefCFARegister(Goal.Base);
  else if (Goal.BaseDepth != Current.BaseDepth)
    Out.buildDefCFAOffset(Goal.BaseDepth);
  for (auto [Reg, Old, New] :
       zip(States.Saved, Current.SlotDepths, Goal.SlotDepths))
    if (New && New != Old)
      Out.buildOffset(Reg, -*New);
    else if (Old && !New)
      Out.buildRestore(Reg);
  if (Goal.IsSigned != Current.IsSigned)
    Out.buildNegateRAState();
  Ended.emplace_back(std::exchange(Current, Goal), &*Added.begin());
}

/// Two bytes bring back a row, where stating it again takes two for each save.
bool TableWriter::recall(const Row &Goal, MachineBasicBlock &MBB,
                         Place Before) {
  if (!MayRemember || Goal.SlotDepths == Current.SlotDepths)
    return false;
  constexpr size_t LongestSearch = 64;
  for (const auto &[Past, End] :
       reverse(ArrayRef(Ended).take_back(LongestSearch))) {
    if (!(Past == Goal))
      continue;
    at(*End->getParent(), End)
        .insertCFIInst(MCCFIInstruction::createRememberState(nullptr));
    at(MBB, Before)
        .insertCFIInst(MCCFIInstruction::createRestoreState(nullptr));
    Current = Goal;
    Ended.clear();
    // Unwinders disagree on whether this comes back with the row.
    if (HasStatedArguments)
      ArgumentBytes.reset();
    return true;
  }
  return false;
}

void TableWriter::stateArguments(int64_t Bytes, MachineInstr &Call) {
  if (std::exchange(ArgumentBytes, Bytes) != Bytes)
    at(*Call.getParent(), Call)
        .insertCFIInst(MCCFIInstruction::createGnuArgsSize(nullptr, Bytes));
  HasStatedArguments |= Bytes != 0;
}

void TableWriter::write(MachineBasicBlock &MBB, FrameState State) {
  Place Next = MBB.begin();
  if (Row First = rowFor(State); !recall(First, MBB, Next))
    changeTo(First, MBB, Next);
  bool HasLandingPad = MBB.hasEHPadSuccessor();
  while (Next != MBB.end()) {
    MachineInstr &MI = *Next++;
    if (HasLandingPad && mayUnwindAt(MI))
      stateArguments(State.StackDepth - States.FullDepth, MI);
    States.step(MI, State);
    changeTo(rowFor(State), MBB, Next);
  }
}

/// Each section has a table of its own, and each must name the key.
void nameKeyInEverySection(MachineFunction &MF) {
  const TargetTraits &Target = *findTraits(MF.getTarget().getTargetTriple());
  for (MachineBasicBlock &Signing : MF)
    for (MachineInstr &MI : Signing) {
      if (!Target.namesSigningKey(MI))
        continue;
      // A patchable entry wants its own instruction first.
      for (MachineBasicBlock &MBB : MF)
        if (MBB.isBeginSection())
          MBB.insert(MBB.isEntryBlock() ? MBB.getFirstTerminator()
                                        : MBB.begin(),
                     MF.CloneMachineInstr(&MI));
      return;
    }
}

/// The table of an empty section would start where the next one does, and the
/// linker's index keeps only one of the two.
void fillEmptySections(MachineFunction &MF) {
  bool IsEmpty = true;
  for (MachineBasicBlock &MBB : MF) {
    IsEmpty = (IsEmpty || MBB.isBeginSection()) &&
              all_of(MBB, [](const MachineInstr &MI) {
                return MI.isMetaInstruction();
              });
    if (IsEmpty && MBB.isEndSection())
      MF.getSubtarget().getInstrInfo()->insertNoop(MBB, MBB.end());
  }
}

} // namespace

void dlhybrid::writeUnwindTable(MachineFunction &MF,
                                const FrameStates &States) {
  for (MachineBasicBlock &MBB : MF)
    for (MachineInstr &MI : make_early_inc_range(MBB))
      if (MI.isCFIInstruction())
        MI.eraseFromParent();
  if (MF.hasBBSections())
    fillEmptySections(MF);
  if (!MF.needsFrameMoves())
    return;
  TableWriter Writer(MF, States);
  for (MachineBasicBlock &MBB : MF) {
    if (MBB.isBeginSection())
      Writer.beginSection();
    if (const std::optional<FrameState> &State = States.onEntry(MBB))
      Writer.write(MBB, *State);
  }
  if (MF.hasBBSections())
    nameKeyInEverySection(MF);
}
