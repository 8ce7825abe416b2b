#include "Function/FunctionContext.h"
#include "Target/RegisterFile.h"

#include "llvm/CodeGen/LiveDebugVariables.h"
#include "llvm/CodeGen/MachineBlockFrequencyInfo.h"
#include "llvm/CodeGen/MachineDominators.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/CodeGen/MachineLoopInfo.h"

using namespace dlhybrid;
using namespace llvm;

FunctionContext dlhybrid::makeContext(Pass &Owner, MachineFunction &MF,
                                      RegisterFile &Registers) {
  VirtRegMap &VRM = Owner.getAnalysis<VirtRegMapWrapperLegacy>().getVRM();
  VRM.grow();
  return {MF,
          MF.getRegInfo(),
          *MF.getSubtarget().getInstrInfo(),
          *MF.getSubtarget().getRegisterInfo(),
          Owner.getAnalysis<LiveIntervalsWrapperPass>().getLIS(),
          VRM,
          Owner.getAnalysis<MachineBlockFrequencyInfoWrapperPass>().getMBFI(),
          Owner.getAnalysis<MachineDominatorTreeWrapperPass>().getDomTree(),
          Owner.getAnalysis<MachineLoopInfoWrapperPass>().getLI(),
          Registers,
          Registers.Target};
}

Register
FunctionContext::createRegister(const TargetRegisterClass *Class) const {
  Register Reg = MRI.createVirtualRegister(Class);
  VRM.grow();
  return Reg;
}

MachineInstr &FunctionContext::insertCopy(MachineBasicBlock &MBB,
                                          MachineBasicBlock::iterator Before,
                                          Register To, Register From) const {
  MachineInstr &Copy =
      *BuildMI(MBB, Before, DebugLoc(), TII.get(TargetOpcode::COPY), To)
           .addReg(From);
  LIS.InsertMachineInstrInMaps(Copy);
  return Copy;
}

void FunctionContext::computeIntervals(Register Reg,
                                       SmallVectorImpl<Register> &Parts) const {
  LiveInterval &Interval = LIS.getInterval(Reg);
  Parts.push_back(Reg);
  if (Interval.getNumValNums() < 2)
    return;
  SmallVector<LiveInterval *, 4> Others;
  LIS.splitSeparateComponents(Interval, Others);
  VRM.grow();
  for (const LiveInterval *Other : Others)
    Parts.push_back(Other->reg());
}

void FunctionContext::recomputeIntervals(Register Reg,
                                         ArrayRef<Register> Heirs) const {
  Register Renamed = createRegister(MRI.getRegClass(Reg));
  MRI.replaceRegWith(Reg, Renamed);
  SmallVector<Register, 4> Parts;
  computeIntervals(Renamed, Parts);
  for (Register Heir : Heirs)
    computeIntervals(Heir, Parts);
  DebugVariables->splitRegister(Reg, Parts, LIS);
  LIS.removeInterval(Reg);
}

// Only the flags are defined by one form of an instruction and not another.
// Nothing after the allocator needs their live range.
void FunctionContext::forgetFlags(const MachineInstr &MI) const {
  for (const MachineOperand &MO : MI.all_defs())
    if (MO.getReg().isPhysical() && !TRI.isInAllocatableClass(MO.getReg()))
      LIS.removeAllRegUnitsForPhysReg(MO.getReg());
}

bool dlhybrid::hasCallBetween(const FunctionContext &Context, SlotIndex First,
                              SlotIndex Last) {
  ArrayRef<SlotIndex> Calls = Context.LIS.getRegMaskSlots();
  const SlotIndex *Next = upper_bound(Calls, First);
  return Next != Calls.end() && *Next < Last;
}
