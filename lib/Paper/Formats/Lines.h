#ifndef DLHYBRID_LIB_PAPER_FORMATS_LINES_H
#define DLHYBRID_LIB_PAPER_FORMATS_LINES_H

#include "dlhybrid/Support/Files.h"

#include "llvm/ADT/StringExtras.h"

namespace dlhybrid {

/// Walks the lines of a file that are not blank. They may end in LF, CRLF or
/// CR; llvm::line_iterator does not know the last.
class Lines {
public:
  Lines(llvm::StringRef Text, llvm::StringRef Path) : Rest(Text), Path(Path) {}

  bool advance() {
    for (Current = ""; Current.empty() && !Rest.empty(); ++Number) {
      Current = Rest.take_until([](char C) { return C == '\n' || C == '\r'; });
      Rest = Rest.substr(Current.size());
      Rest.consume_front("\r");
      Rest.consume_front("\n");
      // Joined files have byte-order marks in the middle.
      Current.consume_front("\xEF\xBB\xBF");
      Current = Current.drop_while(llvm::isSpace);
      while (!Current.empty() && llvm::isSpace(Current.back()))
        Current = Current.drop_back();
    }
    return !Current.empty();
  }

  llvm::StringRef text() const { return Current; }
  uint64_t number() const { return Number; }
  std::string location() const {
    return (Path + ":" + llvm::Twine(Number)).str();
  }
  llvm::Error error(const llvm::Twine &Cause) const {
    return fileError(location(), Cause);
  }

private:
  llvm::StringRef Rest, Path, Current;
  uint64_t Number = 0;
};

/// Removes the first word from Text.
inline llvm::StringRef takeWord(llvm::StringRef &Text) {
  llvm::StringRef Word = Text.take_until(llvm::isSpace);
  Text = Text.substr(Word.size()).drop_while(llvm::isSpace);
  return Word;
}

/// A short, printable quotation of a file's text, for a message.
inline std::string quote(llvm::StringRef Text) {
  constexpr size_t Shown = 30;
  std::string Quoted = "'";
  for (char C : Text.take_front(Shown))
    Quoted += llvm::isPrint(C) ? std::string(1, C)
                               : "\\x" + llvm::toHex(llvm::StringRef(&C, 1));
  return Quoted + (Text.size() > Shown ? "...'" : "'");
}

} // namespace dlhybrid

#endif
