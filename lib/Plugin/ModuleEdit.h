// Passes that call a function on the module, for both of LLVM's pass managers.
// The function must leave the code of the module's functions as it is.
#ifndef DLHYBRID_LIB_PLUGIN_MODULEEDIT_H
#define DLHYBRID_LIB_PLUGIN_MODULEEDIT_H

#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Pass.h"

namespace dlhybrid {

using ModuleEdit = std::function<void(llvm::Module &)>;

class OptimizerEdit : public llvm::PassInfoMixin<OptimizerEdit> {
public:
  explicit OptimizerEdit(ModuleEdit Edit) : Edit(std::move(Edit)) {}

  static bool isRequired() { return true; }
  llvm::PreservedAnalyses run(llvm::Module &Unit,
                              llvm::ModuleAnalysisManager &) {
    size_t Functions = Unit.size();
    Edit(Unit);
    return Unit.size() == Functions ? llvm::PreservedAnalyses::all()
                                    : llvm::PreservedAnalyses::none();
  }

private:
  ModuleEdit Edit;
};

class CodeGenEdit final : public llvm::ModulePass {
public:
  static inline char ID = 0;

  explicit CodeGenEdit(ModuleEdit Edit)
      : ModulePass(ID), Edit(std::move(Edit)) {}

  llvm::StringRef getPassName() const override {
    return "Prepare the module for DLHybrid";
  }
  void getAnalysisUsage(llvm::AnalysisUsage &Usage) const override {
    Usage.setPreservesAll();
  }
  bool runOnModule(llvm::Module &Unit) override {
    Edit(Unit);
    return true;
  }

private:
  ModuleEdit Edit;
};

} // namespace dlhybrid

#endif
