#include "Frame/FramePlacement.h"
#include "Frame/DeadEnds.h"
#include "Frame/FrameRegion.h"
#include "Function/Eligibility.h"
#include "Function/FrameNeeds.h"

#include "dlhybrid/CodeGen/LLVMCompat.h"
#include "dlhybrid/CodeGen/Served.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/MachineJumpTableInfo.h"
#include "llvm/CodeGen/MachineRegisterInfo.h"
#include "llvm/CodeGen/TargetFrameLowering.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

using Place = MachineBasicBlock::iterator;

MachineInstr *addFence(MachineBasicBlock &MBB, Place Before) {
  const TargetInstrInfo &TII = *MBB.getParent()->getSubtarget().getInstrInfo();
  return BuildMI(MBB, Before, DebugLoc(), TII.get(TargetOpcode::FAKE_USE))
      .addImm(0);
}

Instructions instructionsIn(Place Begin, Place End) {
  return Instructions(make_pointer_range(instructionsWithoutDebug(Begin, End)));
}

void eraseInstructions(Place Begin, Place End) {
  for (MachineInstr &MI :
       make_early_inc_range(instructionsWithoutDebug(Begin, End)))
    MI.eraseFromParent();
}

void insertCopy(const Instructions &Code, MachineBasicBlock &MBB, Place Before,
                const DebugLoc &Line = {}) {
  for (const MachineInstr *MI : Code)
    MBB.insert(Before, MBB.getParent()->CloneMachineInstr(MI))
        ->setDebugLoc(Line);
}

/// The arguments are described first, as with LLVM's own prologue.
Place placeForRecord(MachineBasicBlock &Entry, const FrameStepper &Stepper) {
  return find_if(Entry, [&](const MachineInstr &MI) {
    return !MI.isDebugInstr() ||
           MI.readsRegister(Stepper.StackPointer, nullptr) ||
           MI.readsRegister(Stepper.FramePointer, nullptr);
  });
}

/// Puts one empty block on all the edges from Sources to To.
MachineBasicBlock &splitEdges(ArrayRef<MachineBasicBlock *> Sources,
                              MachineBasicBlock &To) {
  MachineFunction &MF = *To.getParent();
  MachineBasicBlock &Above = *To.getPrevNode();
  bool MustStayAdjacent = Above.isSuccessor(&To) &&
                          !is_contained(Sources, &Above) &&
                          Above.canFallThrough();
  MachineBasicBlock &Added = *MF.CreateMachineBasicBlock();
  MF.insert(MustStayAdjacent ? MF.end() : To.getIterator(), &Added);
  Added.addSuccessor(&To, BranchProbability::getOne());
  for (const auto &Live : To.liveins())
    Added.addLiveIn(Live);
  if (MustStayAdjacent)
    MF.getSubtarget().getInstrInfo()->insertUnconditionalBranch(Added, &To, {});
  for (MachineBasicBlock *From : Sources) {
    if (jumpsThroughTable(*From, To))
      MF.getJumpTableInfo()->ReplaceMBBInJumpTables(&To, &Added);
    From->ReplaceUsesOfBlockWith(&To, &Added);
  }
  return Added;
}

void addEpilogue(MachineBasicBlock &MBB) {
  MachineFunction &MF = *MBB.getParent();
  const TargetFrameLowering &Lowering = *MF.getSubtarget().getFrameLowering();
  std::vector<CalleeSavedInfo> &Saves = MF.getFrameInfo().getCalleeSavedInfo();
  if (!Saves.empty() && !Lowering.restoreCalleeSavedRegisters(
                            MBB, MBB.getFirstTerminator(), Saves,
                            MF.getSubtarget().getRegisterInfo()))
    reportFatalInternalError("dlhybrid: the target restores no registers");
  Lowering.emitEpilogue(MF, MBB);
}

/// Outside the frame the registers hold the caller's values, and later passes
/// must not take them for free.
void keepSavedRegistersLive(MachineBasicBlock &MBB) {
  const MachineFunction &MF = *MBB.getParent();
  for (const CalleeSavedInfo &Save : MF.getFrameInfo().getCalleeSavedInfo())
    if (!MF.getRegInfo().isReserved(Save.getReg()))
      MBB.addLiveIn(Save.getReg());
  MBB.sortUniqueLiveIns();
}

/// LLVM's shrink-wrapping may give up a local ahead of an endless loop, and its
/// unwind table for a section assumes that the frame is up.
void undoUnsafeShrinkWrapping(MachineFunction &MF) {
  MachineFrameInfo &Frame = MF.getFrameInfo();
  const MachineBasicBlock *Restore = compat::saveAndRestorePoint(Frame).second;
  if (Restore && isServed(MF.getFunction()) &&
      (mayGetSections(MF) ||
       (!Restore->succ_empty() && usesLocalAfter(*Restore))))
    compat::clearSaveAndRestorePoint(Frame);
}

} // namespace

std::optional<FramePlacement>
FramePlacement::prepare(MachineFunction &MF,
                        const MachineBlockFrequencyInfo &Frequencies) {
  undoUnsafeShrinkWrapping(MF);
  std::optional<BitVector> Framed = chooseFrameRegion(MF, Frequencies);
  if (!Framed)
    return std::nullopt;
  FramePlacement Result;
  Result.Framed = std::move(*Framed);
  auto [Save, Restore] = compat::saveAndRestorePoint(MF.getFrameInfo());
  Result.Save = Save ? Save : &MF.front();
  Result.AfterPrologue =
      addFence(*Result.Save, Result.Save->getFirstNonDebugInstr());
  for (MachineBasicBlock &MBB : MF) {
    bool Has = Save ? &MBB == Restore && !isDeadEnd(MBB) : MBB.isReturnBlock();
    bool Needs = Result.isFramed(MBB) && MBB.isReturnBlock();
    if (Has && !Needs)
      Result.BeforeEpilogues.push_back(addFence(MBB, MBB.getFirstTerminator()));
    else if (Needs && !Has)
      Result.LackEpilogue.push_back(&MBB);
  }
  return Result;
}

void FramePlacement::distribute(MachineFunction &MF, const FrameCode &Code,
                                const FrameStepper &Stepper) const {
  SmallVector<MachineBasicBlock *> Blocks;
  for (MachineBasicBlock &MBB : MF)
    if (MBB.getNumber() < static_cast<int>(Framed.size()))
      Blocks.push_back(&MBB);
  for (MachineBasicBlock *MBB : Blocks) {
    bool IsFramed = isFramed(*MBB);
    SmallVector<MachineBasicBlock *> Sources;
    for (MachineBasicBlock *Before : MBB->predecessors())
      if (isFramed(*Before) != IsFramed && !is_contained(Sources, Before))
        Sources.push_back(Before);
    const Instructions &Change = IsFramed ? Code.IntoFrame : Code.OutOfFrame;
    if (!Sources.empty() && !Change.empty()) {
      MachineBasicBlock &Edge = splitEdges(Sources, *MBB);
      insertCopy(Change, Edge, Edge.begin());
      if (IsFramed)
        keepSavedRegistersLive(Edge);
    }
    if (IsFramed)
      continue;
    keepSavedRegistersLive(*MBB);
    if (Place Return = MBB->getFirstTerminator(); MBB->isReturnBlock())
      insertCopy(Code.AtReturn, *MBB, Return, Return->getDebugLoc());
  }
  insertCopy(Code.AtEntry, MF.front(), placeForRecord(MF.front(), Stepper));
  for (MachineBasicBlock *MBB : LackEpilogue)
    addEpilogue(*MBB);
}

bool FramePlacement::move(MachineFunction &MF) const {
  // A prologue with a loop has split its block.
  if (AfterPrologue->getParent() != Save ||
      MF.getNumBlockIDs() != Framed.size())
    return false;
  Expected<FrameStates> States = FrameStates::follow(MF);
  if (errorToBool(States.takeError()))
    return false;

  MachineBasicBlock &Spare = *MF.CreateMachineBasicBlock();
  MF.push_back(&Spare);
  addEpilogue(Spare);
  std::optional<FrameCode> Code = FrameCode::divide(
      instructionsIn(Save->begin(), AfterPrologue),
      instructionsIn(Spare.begin(), Spare.end()), *States, MF);
  if (Code) {
    for (MachineInstr &MI : make_early_inc_range(
             instructionsWithoutDebug(Save->begin(), Place(AfterPrologue))))
      Spare.splice(Spare.end(), Save, MI);
    for (MachineInstr *Fence : BeforeEpilogues)
      eraseInstructions(std::next(Place(Fence)),
                        Fence->getParent()->getFirstTerminator());
    distribute(MF, *Code, *States);
  }
  Spare.eraseFromParent();
  return Code.has_value();
}

bool FramePlacement::finish(MachineFunction &MF) const {
  bool IsMoved = move(MF);
  if (raw_ostream *Trace = traceOf(MF.getFunction())) {
    *Trace << "dlhybrid: the frame of " << MF.getName()
           << (IsMoved ? " covers" : " cannot be confined to");
    for (unsigned Number : Framed.set_bits())
      *Trace << " %bb." << Number;
    *Trace << '\n';
  }
  AfterPrologue->eraseFromParent();
  for (MachineInstr *Fence : BeforeEpilogues)
    Fence->eraseFromParent();
  return IsMoved;
}
