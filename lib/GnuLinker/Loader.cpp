// LLVM's gold plugin, which does LTO for GNU ld and gold, has no option to load
// a plugin. So this is a second plugin of the linker's own kind. It shares
// libLLVM with the first, and loads DLHybrid into it.
#include "dlhybrid/CodeGen/LLVMCompat.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"

#include <dlfcn.h>

using namespace llvm;

/// The linker calls this, and takes anything but 0 for a failure.
extern "C" LLVM_ATTRIBUTE_VISIBILITY_DEFAULT int onload(void *) {
  static const char InThisFile = 0;
  Dl_info Self;
  dladdr(&InThisFile, &Self);
  // The linker keeps its plugins' libraries private, and DLHybrid needs LLVM.
  dlopen(Self.dli_fname, RTLD_LAZY | RTLD_NOLOAD | RTLD_GLOBAL);
  SmallString<256> Path = sys::path::parent_path(Self.dli_fname);
  sys::path::append(Path, "libDLHybrid.so");
  Error Failure = PassPlugin::Load(Path.str().str()).takeError();
  if (!Failure)
    return 0;
  WithColor::error(errs(), "dlhybrid") << toString(std::move(Failure)) << '\n';
  return 1;
}
