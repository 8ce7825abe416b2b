#include "ModuleEdit.h"
#include "Options.h"

#include "dlhybrid/CodeGen/Served.h"

#include "llvm/ADT/SetVector.h"

using namespace dlhybrid;
using namespace llvm;

static constexpr StringLiteral Stamps = "llvm.ident";

void dlhybrid::stampModule(Module &Unit) {
  LLVMContext &Context = Unit.getContext();
  SmallSetVector<MDNode *, 1> Needed;
  for (const Function &F : Unit)
    if (isServed(F) && !F.isDeclarationForLinker()) {
      FunctionOptions Options = optionsOf(F);
      std::string Text = "DLHybrid " DLHYBRID_VERSION " (" +
                         Options.Colors.Name + ", " + Options.Frequencies.Name +
                         ")";
      Needed.insert(MDNode::get(Context, MDString::get(Context, Text)));
    }
  for (MDNode *Stamp : Needed)
    if (NamedMDNode *List = Unit.getOrInsertNamedMetadata(Stamps);
        !is_contained(List->operands(), Stamp))
      List->addOperand(Stamp);
}

bool dlhybrid::hasCompilerStamp(const Module &Unit) {
  return Unit.getNamedMetadata(Stamps);
}
