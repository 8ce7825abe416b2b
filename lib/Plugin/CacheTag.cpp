#include "ModuleEdit.h"
#include "Options.h"

#include "dlhybrid/Support/Fatal.h"
#include "dlhybrid/Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/xxhash.h"

#include <dlfcn.h>

using namespace dlhybrid;
using namespace llvm;

static std::string hashOfFile(StringRef Path) {
  auto File = readFile(Path);
  if (!File)
    stopHost(File.takeError());
  return utohexstr(xxh3_64bits((*File)->getBuffer()));
}

static std::string computeTag() {
  static const char InThisFile = 0;
  Dl_info Plugin;
  dladdr(&InThisFile, &Plugin);
  const PluginOptions &Options = pluginOptions();
  SmallVector<std::string> Parts = {hashOfFile(Plugin.dli_fname),
                                    Options.CacheKey, Options.BisectionFolder};
  for (const std::string &Path : Options.ModelFiles)
    Parts.push_back(hashOfFile(Path));
  return utohexstr(xxh3_64bits(join(Parts, "\n")));
}

void dlhybrid::tagForCaches(Module &Unit) {
  static const std::string Tag = computeTag();
  LLVMContext &Context = Unit.getContext();
  Unit.getOrInsertNamedMetadata("dlhybrid.cache")
      ->addOperand(MDNode::get(Context, MDString::get(Context, Tag)));
}
