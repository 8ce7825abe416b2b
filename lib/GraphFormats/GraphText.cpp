#include "dlhybrid/GraphFormats/GraphText.h"

#include "Csv.h"
#include "Dimacs.h"
#include "Lines.h"
#include "dlhybrid/GraphFormats/Graph6.h"

#include "llvm/Support/ConvertUTF.h"

using namespace dlhybrid;
using namespace llvm;

/// What a line of a graph6 file holds, less its header or comment.
static StringRef graph6Data(StringRef Line) {
  if (!Line.consume_front(">>graph6<<"))
    Line.consume_front(">>sparse6<<");
  return Line.starts_with("#") ? "" : Line;
}

/// graph6 lines may start with any letter, but hold no space.
static bool isGraph6(StringRef Text) {
  bool HasData = false;
  for (Lines Line(Text, ""); Line.advance();) {
    StringRef Rest = graph6Data(Line.text());
    StringRef Word = takeWord(Rest);
    bool IsDimacsKind =
        Word.size() == 1 && StringRef("cpe").contains(toLower(Word[0]));
    if (IsDimacsKind || (!HasData && !Rest.empty()))
      return false;
    HasData |= !Word.empty();
  }
  return HasData;
}

static Error parseGraph6File(StringRef Text, StringRef Path,
                             GraphHandler Handle, WarningHandler Warn) {
  for (Lines Line(Text, Path); Line.advance();) {
    StringRef Data = graph6Data(Line.text());
    if (Data.empty())
      continue;
    Expected<Graph> G = parseGraph6(Data, [&](const Twine &Message) {
      Warn(Line.location() + ": " + Message);
    });
    if (!G)
      return Line.error(toString(G.takeError()));
    if (Error Failure = Handle(*G, Line.location()))
      return Failure;
  }
  return Error::success();
}

static Error refuseBinaryFormats(StringRef Contents, StringRef Path) {
  for (StringRef Magic : {"\x1F\x8B",
                          "\xFD"
                          "7zXZ",
                          "PK\x03\x04", "(\xB5/\xFD"})
    if (Contents.starts_with(Magic))
      return fileError(Path, "the file is compressed; unpack it first");
  // It opens with the length of its text part.
  auto [Length, Rest] = Contents.take_front(32).split('\n');
  if (Path.ends_with(".b") && all_of(Length.trim(), isDigit) && !Rest.empty())
    return fileError(Path, "binary DIMACS is not supported; use the text form");
  return Error::success();
}

static Error parseText(StringRef Text, StringRef Path, GraphHandler Handle,
                       WarningHandler Warn) {
  // DOS programs end a file with Ctrl-Z.
  Text.consume_back("\x1A");
  bool IsCsv = looksLikeCsv(Text, Path);
  if (!IsCsv && isGraph6(Text))
    return parseGraph6File(Text, Path, Handle, Warn);
  Expected<Graph> G = (IsCsv ? parseCsv : parseDimacs)(Text, Path, Warn);
  return G ? Handle(*G, Path) : G.takeError();
}

Error dlhybrid::parseGraphText(StringRef Contents, StringRef Path,
                               GraphHandler Handle, WarningHandler Warn) {
  if (Error Refusal = refuseBinaryFormats(Contents, Path))
    return Refusal;
  ArrayRef<char> Bytes(Contents.data(), Contents.size());
  if (!hasUTF16ByteOrderMark(Bytes))
    return parseText(Contents, Path, Handle, Warn);
  std::string Text;
  if (!convertUTF16ToUTF8String(Bytes, Text))
    return fileError(Path, "the file starts as UTF-16 but is not valid UTF-16");
  return parseText(Text, Path, Handle, Warn);
}
