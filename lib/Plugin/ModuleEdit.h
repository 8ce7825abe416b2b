// Our edits of a module, and passes that make one, for both of LLVM's pass
// managers. An edit must leave the code of the module's functions as it is.
#ifndef DLHYBRID_LIB_PLUGIN_MODULEEDIT_H
#define DLHYBRID_LIB_PLUGIN_MODULEEDIT_H

#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"
#include "llvm/Pass.h"

namespace dlhybrid {

/// Lists the served functions, and skips those that this step does not allow.
void applyBisectionStep(llvm::Module &Unit);

/// ThinLTO's cache goes by the bitcode. So this puts there a hash of what else
/// decides the code: the plugin, the models, the cache key and the step of a
/// bisection.
void tagForCaches(llvm::Module &Unit);

/// Makes a link that lacks the plugin warn, if any function is served.
void addLtoReminder(llvm::Module &Unit);
void eraseLtoReminder(llvm::Module &Unit);

/// If any function is served, names our version and the models beside the
/// compiler's own name: in ELF's .comment section, which linkers merge. The
/// text holds no path and no time.
void stampModule(llvm::Module &Unit);

/// Whether the compiler names itself, as it does unless given -fno-ident.
bool hasCompilerStamp(const llvm::Module &Unit);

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
