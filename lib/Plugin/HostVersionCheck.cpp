// Stops a host with another release of LLVM, before any code that needs LLVM
// runs. The build makes every reference to LLVM weak, so that such a host gets
// this far. Nothing here may call into LLVM by name.
#include "llvm/Config/llvm-config.h"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>

/// LLVM has had it since release 16.
using GetVersion = void(unsigned *Major, unsigned *Minor, unsigned *Patch);

static unsigned hostMajor() {
  unsigned Major = 0, Ignored = 0;
  if (void *Found = dlsym(RTLD_DEFAULT, "LLVMGetVersion"))
    reinterpret_cast<GetVersion *>(Found)(&Major, &Ignored, &Ignored);
  return Major;
}

static bool hostHas(const char *Symbol) { return dlsym(RTLD_DEFAULT, Symbol); }

__attribute__((constructor(101))) static void checkHostVersion() {
  unsigned Major = hostMajor();
  // A statically linked host may lack LLVM's C interface.
  if (Major ? Major == LLVM_VERSION_MAJOR
            : hostHas("_ZN4llvm32RegisterTargetPassConfigCallbackD1Ev"))
    return;
  std::fprintf(stderr,
               "dlhybrid: error: this plugin is built for LLVM %d, but ",
               LLVM_VERSION_MAJOR);
  const char *Host = program_invocation_short_name;
  if (Major)
    std::fprintf(stderr,
                 "%s has LLVM %u; use LLVM %d's tools, or a DLHybrid that is "
                 "built for LLVM %u\n",
                 Host, Major, LLVM_VERSION_MAJOR, Major);
  else if (hostHas("_ZN4llvm4errsEv"))
    std::fprintf(stderr, "%s has an older LLVM; use LLVM %d's tools\n", Host,
                 LLVM_VERSION_MAJOR);
  else
    std::fprintf(stderr,
                 "%s offers no LLVM to plugins; GNU ld and gold take "
                 "libDLHybridGnuLinker.so instead\n",
                 Host);
  std::_Exit(1);
}
