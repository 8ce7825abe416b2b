#include "Environment.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/StringSaver.h"

using namespace dlhybrid;
using namespace llvm;

static Error complain(const Twine &Cause) {
  return createStringError("DLHYBRID_OPTIONS: " + Cause);
}

static Error checkValue(const EnvironmentOption &Known, StringRef Text) {
  auto IsNot = [&](const Twine &Wanted) {
    return complain("for the --" + Known.Option->ArgStr + " option: '" + Text +
                    "' is not " + Wanted);
  };
  if (unsigned Number; Known.IsNumber && Text.getAsInteger(0, Number))
    return IsNot("a whole number");
  if (!Known.Words.empty() && !Text.empty() && !is_contained(Known.Words, Text))
    return IsNot("one of " + join(Known.Words, ", "));
  return Error::success();
}

static Error setOption(StringRef Argument, ArrayRef<EnvironmentOption> Options,
                       ArrayRef<const cl::Option *> Given) {
  auto [Name, Text] = Argument.ltrim('-').split('=');
  const auto *Found = find_if(Options, [Name = Name](const auto &Each) {
    return Each.Option->ArgStr == Name;
  });
  if (Found == Options.end() || !Argument.starts_with("-"))
    return complain("unknown option '" + Argument + "'");
  cl::Option &Option = *Found->Option;
  if (Text.empty() && Option.getValueExpectedFlag() == cl::ValueRequired)
    return complain("'" + Argument + "' needs a value, after '='");
  if (Error Failure = checkValue(*Found, Text))
    return Failure;
  if (is_contained(Given, &Option))
    return Error::success();
  SmallVector<StringRef, 4> Items;
  Text.split(Items, ',', Option.getMiscFlags() & cl::CommaSeparated ? -1 : 0);
  for (StringRef Item : Items)
    if (Option.addOccurrence(0, Name, Item))
      return complain("bad value in '" + Argument + "'");
  return Error::success();
}

Error dlhybrid::readEnvironment(ArrayRef<EnvironmentOption> Options) {
  std::optional<std::string> Line = sys::Process::GetEnv("DLHYBRID_OPTIONS");
  if (!Line)
    return Error::success();
  SmallVector<const cl::Option *> Given;
  for (const EnvironmentOption &Each : Options)
    if (Each.Option->getNumOccurrences())
      Given.push_back(Each.Option);
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Arguments;
  cl::TokenizeGNUCommandLine(*Line, Saver, Arguments);
  for (const char *Argument : Arguments)
    if (Error Failure = setOption(Argument, Options, Given))
      return Failure;
  return Error::success();
}
