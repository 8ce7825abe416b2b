#include "Emit/TargetHints.h"
#include "Target/RegisterFile.h"

#include "llvm/CodeGen/LiveRegMatrix.h"
#include "llvm/Target/TargetMachine.h"

using namespace dlhybrid;
using namespace llvm;

bool dlhybrid::hasTargetHints(const FunctionContext &Context) {
  const TargetSubtargetInfo &Subtarget = Context.MF.getSubtarget();
  auto Has = [&](StringRef Name) {
    ArrayRef<SubtargetFeatureKV> All = Subtarget.getAllProcessorFeatures();
    const auto *Found = lower_bound(All, Name);
    return Found != All.end() && Name == Found->Key &&
           Subtarget.hasFeature(Found->Value);
  };
  return any_of(Context.Target.featuresWithHints(), Has);
}

static void followHints(const FunctionContext &Context, Register Reg) {
  const RegisterFile::ClassInfo &Class =
      Context.Registers.classOf(Context.MRI.getRegClass(Reg));
  // A callee-saved register may cost a save, or lie outside the frame.
  SmallVector<MCPhysReg, 32> Order, Hints;
  for (Color Each : BitsOf(Class.Colors))
    if (!(Class.Lanes[Each] & Class.Bank->CalleeSaved))
      Order.push_back(Class.Registers[Each]);

  const LiveInterval &Interval = Context.LIS.getInterval(Reg);
  MCRegister Chosen = Context.VRM.getPhys(Reg);
  Context.Matrix->unassign(Interval);
  Context.TRI.getRegAllocationHints(Reg, Order, Hints, Context.MF, &Context.VRM,
                                    Context.Matrix);
  auto *Free = find_if(Hints, [&](MCPhysReg Hint) {
    return is_contained(Order, Hint) &&
           Context.Matrix->checkInterference(Interval, Hint) ==
               LiveRegMatrix::IK_Free;
  });
  if (Free != Hints.end() && !is_contained(Hints, Chosen))
    Chosen = *Free;
  Context.Matrix->assign(Interval, Chosen);
}

void dlhybrid::followTargetHints(const FunctionContext &Context,
                                 ArrayRef<Register> Assigned) {
  Context.Matrix->invalidateVirtRegs();
  // The plan has already weighed the registers of copies and stack maps.
  for (Register Reg : Assigned)
    if (all_of(Context.MRI.reg_nodbg_instructions(Reg),
               [](const MachineInstr &MI) {
                 return isTargetSpecificOpcode(MI.getOpcode());
               }))
      followHints(Context, Reg);
}
