// The new pass manager's code generator has no place for a plugin's allocator,
// and would silently use greedy. Only llc offers it.
#include "HostOptions.h"

#include "dlhybrid/Support/Fatal.h"

using namespace dlhybrid;
using namespace llvm;

static auto *const EnableNewPM = findHostOption<cl::opt<bool>>("enable-new-pm");
static auto *const Passes = findHostOption<cl::opt<std::string>>("passes");

void dlhybrid::refuseNewPassManager() {
  if (!EnableNewPM || !Passes || (!*EnableNewPM && Passes->empty()))
    return;
  stopHost(createStringError(
      Twine(*EnableNewPM ? "-enable-new-pm" : "-passes") +
      " selects the new pass manager, whose code generator cannot run a "
      "plugin's register allocator; leave that option out"));
}

/// Under -load nothing of ours would run later, so the check follows each of
/// the options as llc parses them.
[[maybe_unused]] static const bool IsWatching = [] {
  if (!EnableNewPM || !Passes)
    return false;
  auto Check = [](const auto &) {
    if (namedAllocator() == "dlhybrid")
      refuseNewPassManager();
  };
  EnableNewPM->setCallback(Check);
  Passes->setCallback(Check);
  regallocOption().setCallback(Check);
  return true;
}();
