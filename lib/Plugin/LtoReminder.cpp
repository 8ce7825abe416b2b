// Under LTO the linker allocates registers, and a linker without the plugin
// would silently use greedy. The compiler cannot see the link command. So it
// leaves a tiny function in the bitcode, which makes LLVM warn if it is ever
// compiled. The linker keeps one copy, and with the plugin deletes that too.
#include "ModuleEdit.h"

#include "dlhybrid/CodeGen/Served.h"

#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace dlhybrid;
using namespace llvm;

static constexpr StringLiteral ReminderName = "dlhybrid.reminder";

/// It names no real path, so that bitcode is the same on every machine.
static constexpr StringLiteral Advice =
    "under LTO the linker allocates registers, and this link does not use "
    "DLHybrid; add -fuse-ld=lld -Wl,--load-pass-plugin=/path/to/libDLHybrid.so"
    ", or compile with -dlhybrid-quiet to turn this warning off";

void dlhybrid::addLtoReminder(Module &Unit) {
  if (Unit.getFunction(ReminderName) || none_of(Unit, isServed))
    return;
  LLVMContext &Context = Unit.getContext();
  Function *Reminder =
      Function::Create(FunctionType::get(Type::getVoidTy(Context), false),
                       GlobalValue::LinkOnceODRLinkage, ReminderName, Unit);
  Reminder->setVisibility(GlobalValue::HiddenVisibility);
  Reminder->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  for (Attribute::AttrKind Kind :
       {Attribute::NoInline, Attribute::OptimizeNone, Attribute::NoUnwind,
        Attribute::NoProfile, Attribute::NoSanitizeCoverage,
        Attribute::DisableSanitizerInstrumentation})
    Reminder->addFnAttr(Kind);
  Reminder->addFnAttr("dontcall-warn", Advice);
  BasicBlock *Body = BasicBlock::Create(Context, "", Reminder);
  CallInst::Create(Reminder, "", Body);
  ReturnInst::Create(Context, Body);
  appendToCompilerUsed(Unit, Reminder);
}

/// Some sanitizers add a suffix to every name.
static bool isReminder(const Constant *Candidate) {
  return Candidate->getName().starts_with(ReminderName);
}

void dlhybrid::eraseLtoReminder(Module &Unit) {
  auto Found = find_if(Unit, [](Function &F) { return isReminder(&F); });
  if (Found == Unit.end())
    return;
  removeFromUsedLists(Unit, isReminder);
  Found->deleteBody();
  Found->removeDeadConstantUsers();
  if (Found->use_empty())
    Found->eraseFromParent();
}
