#include "Extract/Preparation.h"
#include "Function/Folding.h"
#include "Function/Numbering.h"

#include "llvm/ADT/SetVector.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

class Isolator {
public:
  explicit Isolator(const FunctionContext &Context) : Context(Context) {}

  void isolateAfter(MachineInstr &AbnormalExit);
  void isolateArguments(MachineInstr &StackMap);
  void updateIntervals();

private:
  void isolate(MachineInstr &MI, Register Reg);
  Register createStandIn(Register Reg);

  const FunctionContext &Context;
  SmallSetVector<Register, 8> Changed;
  SmallVector<Register, 8> Created;
};

Register Isolator::createStandIn(Register Reg) {
  Changed.insert(Reg);
  return Created.emplace_back(
      Context.createRegister(Context.MRI.getRegClass(Reg)));
}

void Isolator::isolate(MachineInstr &MI, Register Reg) {
  Register StandIn = createStandIn(Reg);
  bool Reads = false, Writes = false;
  for (MachineOperand &MO : MI.operands()) {
    if (!MO.isReg() || MO.getReg() != Reg)
      continue;
    Reads |= MO.readsReg();
    Writes |= MO.isDef() && !MO.isDead();
    MO.setReg(StandIn);
  }
  MachineBasicBlock &MBB = *MI.getParent();
  if (Reads)
    Context.insertCopy(MBB, MI.isTerminator() ? MBB.getFirstTerminator() : MI,
                       StandIn, Reg);
  if (Writes)
    Context.insertCopy(MBB, std::next(MachineBasicBlock::iterator(MI)), Reg,
                       StandIn);
}

// A value that is live into an abnormal successor stays where it is from the
// exit on. If that is memory, only a plain copy can reach it.
void Isolator::isolateAfter(MachineInstr &AbnormalExit) {
  MachineBasicBlock &MBB = *AbnormalExit.getParent();
  auto IsFrozen = [&](const MachineOperand &MO) {
    return Context.isOurs(MO) && Context.LIS.hasInterval(MO.getReg()) &&
           Context.Registers.classOf(Context.MRI.getRegClass(MO.getReg()))
               .CanSpill &&
           any_of(MBB.successors(), [&](const MachineBasicBlock *Next) {
             return isAbnormal(*Next) &&
                    Context.LIS.isLiveInToMBB(
                        Context.LIS.getInterval(MO.getReg()), Next);
           });
  };
  auto IsPlainCopy = [&](const MachineInstr &MI) {
    return MI.isCopy() && count_if(MI.operands(), IsFrozen) == 1 &&
           canFoldCopy(Context, MI, IsFrozen(MI.getOperand(0)) ? 0 : 1,
                       /*MayRematerialize=*/true);
  };
  for (MachineInstr &MI : make_early_inc_range(make_range(
           std::next(MachineBasicBlock::iterator(AbnormalExit)), MBB.end()))) {
    if (MI.isDebugInstr() || MI.isBundled() || IsPlainCopy(MI))
      continue;
    for (const MachineOperand &MO : MI.operands())
      if (IsFrozen(MO) &&
          !(MI.isTerminator() && MI.definesRegister(MO.getReg(), nullptr)))
        isolate(MI, MO.getReg());
  }
}

// A value that a stack map records must be free to live in memory.
void Isolator::isolateArguments(MachineInstr &StackMap) {
  auto [Defs, FirstRecorded] =
      Context.TII.getPatchpointUnfoldableRange(StackMap);
  for (unsigned Index = Defs; Index < FirstRecorded; ++Index) {
    MachineOperand &Argument = StackMap.getOperand(Index);
    if (!Context.isOurs(Argument) || !Argument.isUse() || Argument.isUndef())
      continue;
    Register Reg = Argument.getReg();
    if (none_of(drop_begin(StackMap.operands(), FirstRecorded),
                [&](const MachineOperand &MO) {
                  return MO.isReg() && MO.getReg() == Reg;
                }))
      continue;
    Argument.setReg(createStandIn(Reg));
    Context.insertCopy(*StackMap.getParent(), StackMap, Argument.getReg(), Reg);
  }
}

void Isolator::updateIntervals() {
  SmallVector<Register, 8> Parts;
  for (Register Reg : Created)
    Context.computeIntervals(Reg, Parts);
  for (Register Reg : Changed)
    Context.recomputeIntervals(Reg);
}

} // namespace

void dlhybrid::isolateAwkwardOperands(const FunctionContext &Context) {
  MachineFunction &MF = Context.MF;
  Isolator Edits(Context);
  for (MachineBasicBlock &MBB : MF) {
    if (MachineInstr *AbnormalExit = findAbnormalExit(MBB))
      Edits.isolateAfter(*AbnormalExit);
    for (MachineInstr &MI : MBB)
      if (isStackMap(MI))
        Edits.isolateArguments(MI);
  }
  Edits.updateIntervals();
}
