#include "Function/Eligibility.h"
#include "Target/TargetTraits.h"

#include "dlhybrid/CodeGen/Served.h"
#include "dlhybrid/Support/HostOption.h"

#include "llvm/CodeGen/MachineFrameInfo.h"
#include "llvm/CodeGen/TargetFrameLowering.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetRegisterInfo.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/Target/CGPassBuilderOption.h"
#include "llvm/Target/TargetMachine.h"

using namespace dlhybrid;
using namespace llvm;

static bool isShrinkWrappingOff() {
  static const auto &Option =
      hostOption<cl::opt<cl::boolOrDefault>>("enable-shrink-wrap");
  return Option == cl::BOU_FALSE;
}

bool dlhybrid::canShrinkWrap(const MachineFunction &MF) {
  const Function &F = MF.getFunction();
  return MF.getSubtarget().getFrameLowering()->enableShrinkWrapping(MF) &&
         MF.getTarget().getOptLevel() != CodeGenOptLevel::None &&
         !MF.getTarget().getMCAsmInfo()->usesWindowsCFI() && !F.hasOptNone() &&
         !F.hasFnAttribute(Attribute::SanitizeAddress) &&
         !F.hasFnAttribute(Attribute::SanitizeHWAddress) &&
         !F.hasFnAttribute(Attribute::SanitizeMemory) &&
         !F.hasFnAttribute(Attribute::SanitizeThread) && !isShrinkWrappingOff();
}

static bool hasPlainConvention(const MachineFunction &MF) {
  const Function &F = MF.getFunction();
  auto Has = [&](auto Name) { return F.hasFnAttribute(Name); };
  return is_contained(
             {CallingConv::C, CallingConv::Fast, CallingConv::PreserveNone},
             F.getCallingConv()) &&
         !MF.getTarget().Options.GuaranteedTailCallOpt &&
         !F.getAttributes().hasAttrSomewhere(Attribute::SwiftAsync) &&
         !F.getAttributes().hasAttrSomewhere(Attribute::SwiftError) &&
         !Has(Attribute::Naked) && !Has(Attribute::ShadowCallStack) &&
         !Has(Attribute::SanitizeMemTag) &&
         !Has(Attribute::SpeculativeLoadHardening) && !Has("split-stack") &&
         !Has("zero-call-used-regs") && !Has("no_caller_saved_registers");
}

/// Whether anything but the function's own instructions looks at the frame.
static bool exposesFrame(const MachineFunction &MF) {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  return MF.exposesReturnsTwice() || MF.callsEHReturn() ||
         MF.callsUnwindInit() || MF.hasEHFunclets() ||
         MF.getFunction().hasGC() || Frame.hasStackMap() ||
         Frame.hasPatchPoint() || Frame.isFrameAddressTaken() ||
         Frame.isReturnAddressTaken() ||
         any_of(MF.front(),
                [](const MachineInstr &MI) {
                  return MI.getOpcode() == TargetOpcode::LOCAL_ESCAPE;
                }) ||
         any_of(MF, [](const MachineBasicBlock &MBB) {
           return MBB.isMachineBlockAddressTaken();
         });
}

static bool hasCalleeThatPops(const MachineFunction &MF) {
  unsigned End = MF.getSubtarget().getInstrInfo()->getCallFrameDestroyOpcode();
  return any_of(MF, [&](const MachineBasicBlock &MBB) {
    return any_of(MBB, [&](const MachineInstr &MI) {
      return MI.getOpcode() == End && MI.getOperand(1).getImm();
    });
  });
}

static bool hasPlainLayout(const MachineFunction &MF) {
  const MachineFrameInfo &Frame = MF.getFrameInfo();
  return !Frame.hasVarSizedObjects() && !Frame.hasOpaqueSPAdjustment() &&
         !Frame.hasCopyImplyingStackAdjustment() &&
         !MF.getSubtarget().getRegisterInfo()->shouldRealignStack(MF) &&
         all_of(seq(Frame.getObjectIndexEnd()), [&](int Index) {
           return Frame.getStackID(Index) == TargetStackID::Default;
         });
}

/// A dead end's mark cannot follow a terminator.
static bool jumpsOutOfSight(const MachineBasicBlock &MBB) {
  return isDeadEnd(MBB) && !MBB.terminators().empty();
}

/// The outliner would move parts of prologues into other functions.
static bool putsSizeFirst(const MachineFunction &MF) {
  return MF.getFunction().hasOptSize() ||
         !is_contained({RunOutliner::TargetDefault, RunOutliner::NeverOutline},
                       getCGPassBuilderOption().EnableMachineOutliner);
}

bool dlhybrid::mayGetSections(const MachineFunction &MF) {
  const TargetMachine &Machine = MF.getTarget();
  return Machine.getBBSectionsType() != BasicBlockSection::None ||
         Machine.Options.EnableMachineFunctionSplitter ||
         getCGPassBuilderOption().EnableMachineFunctionSplitter;
}

bool dlhybrid::canPlaceFrameFreely(const MachineFunction &MF) {
  const Triple &Target = MF.getTarget().getTargetTriple();
  return isServed(MF.getFunction()) && Target.isOSBinFormatELF() &&
         Target.isArch64Bit() && !Target.isX32() && !Target.isOSWindows() &&
         canShrinkWrap(MF) && !putsSizeFirst(MF) && hasPlainConvention(MF) &&
         !exposesFrame(MF) && hasPlainLayout(MF) && !hasCalleeThatPops(MF) &&
         none_of(MF, jumpsOutOfSight) &&
         findTraits(Target)->frameFreedom(MF) != FrameFreedom::None;
}
