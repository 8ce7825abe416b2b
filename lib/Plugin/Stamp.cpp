#include "Stamp.h"
#include "Options.h"

#include "dlhybrid/CodeGen/Served.h"

#include "llvm/ADT/StringExtras.h"

using namespace dlhybrid;
using namespace llvm;

static constexpr StringLiteral Stamps = "llvm.ident";

void dlhybrid::stampModule(Module &Unit) {
  if (none_of(Unit, [](const Function &F) {
        return isServed(F) && !F.isDeclarationForLinker();
      }))
    return;
  LLVMContext &Context = Unit.getContext();
  std::string Text = "DLHybrid " DLHYBRID_VERSION " (" +
                     join(pluginOptions().ModelNames, ", ") + ")";
  MDNode *Stamp = MDNode::get(Context, MDString::get(Context, Text));
  NamedMDNode *List = Unit.getOrInsertNamedMetadata(Stamps);
  if (!is_contained(List->operands(), Stamp))
    List->addOperand(Stamp);
}

bool dlhybrid::hasCompilerStamp(const Module &Unit) {
  return Unit.getNamedMetadata(Stamps);
}
