#include "dlhybrid/Support/FunctionPatterns.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"

using namespace dlhybrid;
using namespace llvm;

StringRef dlhybrid::sourceSymbol(StringRef Symbol) {
  Symbol.consume_front("\1"); // Marks a name given by an asm label.
  for (;;) {
    // Rust's symbols hold dots too, but end in a capital.
    auto [Stem, Suffix] = Symbol.rsplit('.');
    if (Stem.empty() || Suffix.empty() || any_of(Suffix, isUpper))
      return Symbol;
    Symbol = Stem;
  }
}

Expected<FunctionPatterns>
FunctionPatterns::create(StringRef Option, ArrayRef<std::string> Texts) {
  FunctionPatterns Patterns;
  Patterns.Texts = std::make_shared<std::vector<std::string>>(Texts);
  for (const std::string &Text : *Patterns.Texts)
    if (Error Failure =
            GlobPattern::create(Text).moveInto(Patterns.Globs.emplace_back()))
      return createStringError(Option + "=" + Text + ": " +
                               toString(std::move(Failure)));
  return Patterns;
}

SmallVector<StringRef> FunctionPatterns::matching(StringRef Symbol) const {
  if (Globs.empty())
    return {};
  StringRef Source = sourceSymbol(Symbol);
  std::string Demangled = demangle(Source), WithoutParameters;
  if (!nonMicrosoftDemangle(Source, WithoutParameters, true,
                            /*ParseParams=*/false))
    WithoutParameters = Demangled;
  StringRef Names[] = {Symbol, Source, Demangled, WithoutParameters};
  SmallVector<StringRef> Matching;
  for (size_t Index = 0; Index < Globs.size(); ++Index)
    if (StringRef Text = texts()[Index]; any_of(Names, [&](StringRef Name) {
          return Name == Text || Globs[Index].match(Name);
        }))
      Matching.push_back(Text);
  return Matching;
}
