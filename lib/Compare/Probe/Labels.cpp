#include "Labels.h"

#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;

/// These say little of where they run. Clang also leaves out some hints when it
/// has a profile, which must not shift the numbers.
static bool isIgnored(const Instruction &I) {
  if (const auto *Call = dyn_cast<IntrinsicInst>(&I))
    return Call->isAssumeLikeIntrinsic() ||
           Call->getIntrinsicID() == Intrinsic::expect;
  return isa<PHINode, AllocaInst>(I) ||
         (isa<BranchInst>(I) && I.getNumSuccessors() == 1);
}

void dlhybrid::labelInstructions(Module &Unit) {
  StripDebugInfo(Unit);
  DIBuilder Builder(Unit);
  DIFile *File = Builder.createFile("labels", "");
  Builder.createCompileUnit(dwarf::DW_LANG_C, File, "", /*isOptimized=*/true,
                            "", 0, "", DICompileUnit::NoDebug);
  DISubroutineType *Type =
      Builder.createSubroutineType(Builder.getOrCreateTypeArray({}));
  for (Function &F : Unit) {
    if (F.isDeclaration())
      continue;
    DISubprogram *Scope = Builder.createFunction(
        File, F.getName(), "", File, 0, Type, 0, DINode::FlagZero,
        DISubprogram::toSPFlags(F.hasLocalLinkage(), /*IsDefinition=*/true,
                                /*IsOptimized=*/true));
    F.setSubprogram(Scope);
    unsigned Line = 0;
    for (Instruction &I : instructions(F))
      I.setDebugLoc(DILocation::get(
          Unit.getContext(), isIgnored(I) ? 0 : ++Line, I.getOpcode(), Scope));
  }
  Builder.finalize();
}

const DILocation *dlhybrid::ownLabel(const Instruction &I) {
  const DILocation *Label = I.getDebugLoc();
  return Label && Label->getLine() && Label->getColumn() == I.getOpcode() &&
                 !isIgnored(I)
             ? Label
             : nullptr;
}
