#include "Problem/TextRecords.h"

#include "dlhybrid/Support/Files.h"

using namespace dlhybrid;
using namespace dlhybrid::text;
using llvm::StringRef;
using llvm::Twine;

std::string RecordReader::quote(StringRef Text) {
  constexpr size_t Longest = 40;
  std::string Quoted;
  llvm::raw_string_ostream Out(Quoted);
  Out << '\'';
  llvm::printEscapedString(Text.take_front(Longest), Out);
  Out << (Text.size() > Longest ? "...'" : "'");
  return Quoted;
}

bool RecordReader::next() {
  if (!Words.empty())
    complain("unexpected " + quote(Words.front()));
  for (Words.clear(); Words.empty() && !Rest.empty(); ++LineNumber) {
    StringRef Line;
    std::tie(Line, Rest) = Rest.split('\n');
    llvm::SplitString(Line.split('#').first, Words);
  }
  if (Words.empty() || !Complaint.empty())
    return false;
  Keyword = Words.front();
  Words.erase(Words.begin());
  return true;
}

bool RecordReader::skipTo(StringRef Wanted) {
  for (; next(); Words.clear())
    if (Keyword == Wanted)
      return true;
  return false;
}

void RecordReader::complain(const Twine &Cause) {
  if (Complaint.empty())
    Complaint = ("line " + Twine(LineNumber) + ": " + Cause).str();
}

void RecordReader::rejectRecord() {
  complain(quote(Keyword) + " is unknown or out of place");
}

llvm::Error RecordReader::takeComplaint() const {
  return Complaint.empty() ? llvm::Error::success()
                           : fileError(Path, Complaint);
}

void RecordReader::version() {
  unsigned Stated = 0;
  field("version", Stated, AsNumber(), 1);
  if (Stated != Version)
    complain("the text has version " + Twine(Stated) +
             ", and this release reads version " + Twine(Version));
}

void RecordReader::flag(StringRef Name, bool &Field, bool Default) {
  Field = takeWord(Name) || (!takeWord("no-" + Name.str()) && Default);
}

bool RecordReader::takeWord(StringRef Word) {
  auto *Found = llvm::find(Words, Word);
  if (Found == Words.end())
    return false;
  Words.erase(Found);
  return true;
}

std::optional<StringRef> RecordReader::takeText(StringRef Key) {
  for (StringRef Word : Words)
    if (StringRef Text = Word;
        Text.consume_front(Key) && Text.consume_front("=")) {
      takeWord(Word);
      return Text;
    }
  return std::nullopt;
}
