#include "Emit/Failure.h"
#include "Target/RegisterFile.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/CodeGen/MachineInstrBuilder.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/Function.h"

using namespace dlhybrid;
using namespace llvm;

static void report(MachineFunction &MF, const MachineInstr &MI) {
  if (MF.getProperties().hasFailedRegAlloc())
    return;
  MF.getProperties().setFailedRegAlloc().setFailsVerification();
  const Function &F = MF.getFunction();
  if (MI.isInlineAsm())
    MI.emitInlineAsmError(
        "inline assembly requires more registers than available");
  else
    F.getContext().diagnose(DiagnosticInfoRegAllocFailure(
        "ran out of registers during register allocation", F,
        MI.getDebugLoc()));
}

/// Such a value is impossible wherever it is live, so all its reads go.
static void abandonUnspillable(const FunctionContext &Context,
                               const Numbering::Site &Here) {
  SmallSetVector<Register, 4> Abandoned;
  Here.forEachOperand([&](const MachineOperand &MO) {
    if (Context.isOurs(MO) &&
        !Context.Registers.classOf(Context.MRI.getRegClass(MO.getReg()))
             .CanSpill)
      Abandoned.insert(MO.getReg());
  });
  for (Register Reg : Abandoned) {
    for (MachineOperand &MO : Context.MRI.reg_nodbg_operands(Reg))
      if (MO.readsReg())
        MO.setIsUndef();
    Context.LIS.removeInterval(Reg);
    Context.LIS.createAndComputeVirtRegInterval(Reg);
    Context.VRM.assignVirt2Phys(
        Reg, Context.Registers.anyRegister(Context.MRI.getRegClass(Reg)));
  }
}

void dlhybrid::abandonInstruction(const FunctionContext &Context,
                                  const Numbering::Site &Here) {
  report(Context.MF, *Here.First);
  abandonUnspillable(Context, Here);
  SmallMapVector<Register, Register, 16> StandIns;
  SmallVector<Register, 16> Written;
  Here.forEachOperand([&](MachineOperand &MO) {
    if (!Context.isOurs(MO))
      return;
    Register &StandIn = StandIns[MO.getReg()];
    if (!StandIn)
      StandIn = Context.createRegister(Context.MRI.getRegClass(MO.getReg()));
    if (MO.isDef())
      Written.push_back(MO.getReg());
    if (MO.readsReg())
      MO.setIsUndef();
    MO.setReg(StandIn);
  });
  for (Register Reg : Written)
    Context.LIS.InsertMachineInstrInMaps(
        *BuildMI(*Here.Block, Here.insertionPoint(), DebugLoc(),
                 Context.TII.get(TargetOpcode::IMPLICIT_DEF), Reg));
  for (auto [Reg, StandIn] : StandIns) {
    Context.LIS.createAndComputeVirtRegInterval(StandIn);
    Context.VRM.assignVirt2Phys(
        StandIn, Context.Registers.anyRegister(Context.MRI.getRegClass(Reg)));
    Context.recomputeIntervals(Reg);
  }
}
