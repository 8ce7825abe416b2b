// The text form's lines: a keyword, and then words in any order.
//
//   read at=5 fold=memory lives-on    # a comment
//
// The writer and the reader offer the same calls, so that one function can
// describe a record to both.
#ifndef DLHYBRID_LIB_ALLOCATOR_PROBLEM_TEXTRECORDS_H
#define DLHYBRID_LIB_ALLOCATOR_PROBLEM_TEXTRECORDS_H

#include "Problem/TextFields.h"

#include "llvm/Support/Error.h"

#include <optional>

namespace dlhybrid::text {

constexpr unsigned Version = 1;

class RecordWriter {
public:
  /// Ends the record before.
  RecordWriter &begin(llvm::StringRef Keyword) {
    Text += (Text.empty() ? "" : "\n") + Keyword.str();
    return *this;
  }
  std::string finish() const { return Text + "\n"; }

  void version() { field("version", Version, AsNumber()); }
  /// A word that only helps the eye, such as a value's number.
  void label(const std::string &Word) { Text += " " + Word; }

  /// "name" if it is set and "no-name" if not, unless that is the default.
  void flag(llvm::StringRef Name, bool Field, bool Default = false) {
    if (Field != Default)
      label((Field ? "" : "no-") + Name.str());
  }
  template <typename Type, typename Format>
  void field(llvm::StringRef Key, const Type &Field, const Format &As) {
    label(Key.str() + "=" + As.print(Field));
  }
  template <typename Type, typename Format, typename Other>
  void field(llvm::StringRef Key, const Type &Field, const Format &As,
             const Other &Default) {
    if (As.print(Field) != As.print(Type(Default)))
      field(Key, Field, As);
  }

private:
  std::string Text;
};

/// Keeps the first complaint, and reads no record after it.
class RecordReader {
public:
  RecordReader(llvm::StringRef Text, llvm::StringRef Path)
      : Rest(Text), Path(Path) {}

  /// Complains of any word that is left over, and goes on to the next record.
  bool next();
  /// Whether a record with this keyword is still to come. It is then at hand.
  bool skipTo(llvm::StringRef Wanted);
  llvm::StringRef keyword() const { return Keyword; }

  void complain(const llvm::Twine &Cause);
  void rejectRecord();
  llvm::Error takeComplaint() const;

  void version();
  void label(llvm::StringRef Word) { takeWord(Word); }
  void flag(llvm::StringRef Name, bool &Field, bool Default = false);

  template <typename Type, typename Format>
  void field(llvm::StringRef Key, Type &Field, const Format &As) {
    if (!takeField(Key, Field, As))
      complain("'" + Keyword + "' needs " + Key + "=");
  }
  template <typename Type, typename Format, typename Other>
  void field(llvm::StringRef Key, Type &Field, const Format &As,
             const Other &Default) {
    if (!takeField(Key, Field, As))
      Field = Type(Default);
  }

private:
  bool takeWord(llvm::StringRef Word);
  std::optional<llvm::StringRef> takeText(llvm::StringRef Key);

  template <typename Type, typename Format>
  bool takeField(llvm::StringRef Key, Type &Field, const Format &As) {
    std::optional<llvm::StringRef> Text = takeText(Key);
    if (Text && !As.parse(*Text, Field))
      complain("cannot read " + Key + "=" + quote(*Text));
    return Text.has_value();
  }
  static std::string quote(llvm::StringRef Text);

  llvm::StringRef Rest, Path, Keyword;
  llvm::SmallVector<llvm::StringRef, 8> Words;
  size_t LineNumber = 0;
  std::string Complaint;
};

} // namespace dlhybrid::text

#endif
