#include "dlhybrid/Compare/CompileCommand.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;
using namespace dlhybrid;

// LLVM's tokenizer follows GCC's response files, where a backslash escapes
// inside any quotes. That would change the value of '-DEOL="\n"'.
Expected<Arguments> dlhybrid::splitCommand(StringRef Command) {
  Arguments Words;
  bool InWord = false;
  char Quote = 0;
  for (size_t At = 0; At < Command.size(); ++At) {
    char Letter = Command[At];
    if (!Quote && isSpace(Letter)) {
      InWord = false;
      continue;
    }
    if (!std::exchange(InWord, true))
      Words.emplace_back();
    if (Quote ? Letter == Quote : Letter == '"' || Letter == '\'') {
      Quote = Quote ? '\0' : Letter;
      continue;
    }
    if (Letter == '\\' && Quote != '\'' && At + 1 < Command.size() &&
        (!Quote || StringRef("\"\\$`").contains(Command[At + 1])))
      Letter = Command[++At];
    Words.back() += Letter;
  }
  if (Quote)
    return createStringError("a quotation in the command is not closed");
  return Words;
}

static bool isLauncher(StringRef Word) {
  bool SetsVariable =
      Word.contains('=') && !Word.split('=').first.contains('/');
  return (SetsVariable && !Word.starts_with("-")) ||
         is_contained(
             {"ccache", "sccache", "distcc", "icecc", "buildcache", "env"},
             sys::path::filename(Word));
}

Arguments dlhybrid::replaceCompiler(ArrayRef<std::string> Command) {
  Command = Command.drop_while(isLauncher);
  if (Command.empty() || StringRef(Command.front()).starts_with("-"))
    return Command.vec();

  Arguments Flags;
  StringRef Compiler = sys::path::filename(Command.front());
  if (Compiler.contains("++"))
    Flags.emplace_back("--driver-mode=g++");
  // As in aarch64-linux-gnu-gcc-12.
  StringRef Target = Compiler.rtrim("0123456789.-").rsplit('-').first;
  if (Triple(Target).getArch() != Triple::UnknownArch)
    Flags.push_back(("--target=" + Target).str());
  append_range(Flags, Command.drop_front());
  return Flags;
}

namespace {

/// A flag that clang hands on to LLVM, and how many words spell it.
struct Forwarded {
  StringRef Value;
  size_t Words = 0;
};

} // namespace

static Forwarded findForwarded(StringRef Name, ArrayRef<std::string> Flags) {
  if (Flags.size() >= 4 && Flags[0] == "-Xclang" && Flags[1] == Name &&
      Flags[2] == "-Xclang")
    return {Flags[3], 4};
  if (Flags.size() >= 2 && Flags[0] == Name)
    return {Flags[1], 2};
  if (auto [Flag, Value] = StringRef(Flags[0]).split('='); Flag == Name)
    return {Value, 1};
  return {};
}

Arguments dlhybrid::findOurOptions(ArrayRef<std::string> Flags) {
  Arguments Options;
  while (!Flags.empty()) {
    auto [Option, Words] = findForwarded("-mllvm", Flags);
    StringRef Name = Option.ltrim('-').split('=').first;
    if (Name.consume_front("dlhybrid-") && Name != "dump")
      Options.emplace_back(Option);
    Flags = Flags.drop_front(std::max<size_t>(Words, 1));
  }
  return Options;
}

/// How many words to drop at the start of Flags.
static size_t countUnwanted(ArrayRef<std::string> Flags) {
  StringRef Flag = Flags[0];
  auto StartsWithOneOf = [&](std::initializer_list<StringRef> Prefixes) {
    return any_of(Prefixes, [&](StringRef P) { return Flag.starts_with(P); });
  };
  if (is_contained({"-o", "--output", "-MF", "-MT", "-MQ", "-MJ",
                    "--serialize-diagnostics", "-serialize-diagnostics"},
                   Flag))
    return 2;
  if (auto [Option, Words] = findForwarded("-mllvm", Flags);
      Option.ltrim('-').starts_with("dlhybrid-") ||
      Option.ltrim('-').starts_with("regalloc="))
    return Words;
  if (auto [Plugin, Words] = findForwarded("-load", Flags);
      Plugin.contains("libDLHybrid"))
    return Words;
  if (StartsWithOneOf({"-fpass-plugin=", "-fplugin="}))
    return Flag.contains("libDLHybrid");
  return is_contained({"-c", "-S", "-E", "--", "-emit-llvm", "-fsyntax-only"},
                      Flag) ||
         StartsWithOneOf({"-M", "-Wp,-M", "-o", "--output=", "-flto", "-R",
                          "-ffat-lto-objects", "-fwhole-program-vtables",
                          "-fvirtual-function-elimination", "-save-temps",
                          "--save-temps", "-ftime-trace", "-fstack-usage",
                          "-fsave-optimization-record", "-fmodule-output",
                          "-foptimization-record-", "-fdeps-"});
}

Arguments dlhybrid::keepCodeFlags(ArrayRef<std::string> Flags) {
  Arguments Kept;
  while (!Flags.empty()) {
    size_t Words = countUnwanted(Flags);
    if (!Words) {
      // The word after one of these belongs to another program.
      StringRef Flag = Flags.front();
      Words = Flag == "-mllvm" || Flag.starts_with("-X") ? 2 : 1;
      append_range(Kept, Flags.take_front(Words));
    }
    Flags = Flags.drop_front(std::min(Words, Flags.size()));
  }
  return Kept;
}

bool dlhybrid::optimizes(ArrayRef<std::string> Flags) {
  for (StringRef Flag : reverse(Flags))
    if (Flag.starts_with("-O"))
      return Flag != "-O0";
  return false;
}
