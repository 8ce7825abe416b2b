// How the text form spells each kind of field. A format has print(), and a
// parse() that returns whether it understood the text.
#ifndef DLHYBRID_LIB_ALLOCATOR_PROBLEM_TEXTFIELDS_H
#define DLHYBRID_LIB_ALLOCATOR_PROBLEM_TEXTFIELDS_H

#include "dlhybrid/Allocator/Problem.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringExtras.h"

namespace dlhybrid::text {

/// A whole number after a prefix: "12", or "v3" for a value.
struct AsNumber {
  llvm::StringRef Prefix = "";

  template <typename Number> std::string print(Number Field) const {
    return Prefix.str() + std::to_string(Field);
  }
  template <typename Number>
  bool parse(llvm::StringRef Text, Number &Field) const {
    return Text.consume_front(Prefix) && !Text.getAsInteger(10, Field);
  }
};
constexpr AsNumber AsValue{"v"}, AsBlock{"b"};

struct AsFloat {
  std::string print(float Field) const;
  bool parse(llvm::StringRef Text, float &Field) const;
};

/// "%2C" stands for an odd byte, and "%" alone for the empty name.
struct AsName {
  std::string print(llvm::StringRef Field) const;
  bool parse(llvm::StringRef Text, std::string &Field) const;
};

/// "0-3+8", or "none".
struct AsMask {
  std::string print(uint64_t Field) const;
  bool parse(llvm::StringRef Text, uint64_t &Field) const;
};

/// "3r" or "3w": where position 3 reads or writes.
struct AsPoint {
  std::string print(Point Field) const;
  bool parse(llvm::StringRef Text, Point &Field) const;
};

/// The first point and the last: "1w-5r".
struct AsSpan {
  std::string print(Span Field) const;
  bool parse(llvm::StringRef Text, Span &Field) const;
};

struct AsEnum {
  llvm::ArrayRef<llvm::StringLiteral> Names;

  template <typename Enum> std::string print(Enum Field) const {
    return Names[static_cast<size_t>(Field)].str();
  }
  template <typename Enum> bool parse(llvm::StringRef Text, Enum &Field) const {
    size_t Index = llvm::find(Names, Text) - Names.begin();
    Field = static_cast<Enum>(Index);
    return Index < Names.size();
  }
};

/// Items between commas.
template <typename Format> struct AsList {
  Format Item;

  template <typename List> std::string print(const List &Field) const {
    return llvm::join(
        llvm::map_range(Field,
                        [&](const auto &Each) { return Item.print(Each); }),
        ",");
  }
  template <typename List> bool parse(llvm::StringRef Text, List &Field) const {
    Field.clear();
    for (llvm::StringRef Each : llvm::split(Text, ','))
      if (!Text.empty() && !Item.parse(Each, Field.emplace_back()))
        return false;
    return true;
  }
};
template <typename Format> AsList<Format> listOf(Format Item) { return {Item}; }

} // namespace dlhybrid::text

#endif
