// A dump is the magic, a version (32 bits), the length of the rest (64), both
// little-endian, and then fields by rising tag: each is its tag, its length in
// bytes and its content. Every number in those is an unsigned LEB128, and a
// float is its bits. A list is its length and its items; an array has no
// length. forEachField and Layout give the fields and their order.
#include "dlhybrid/Allocator/ProblemFile.h"

#include "dlhybrid/Allocator/TextForm.h"
#include "dlhybrid/Support/Files.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/LEB128.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

#include <cstring>
#include <limits>

using namespace dlhybrid;
using namespace llvm;

namespace {

constexpr StringLiteral Magic = "DLHYPROB";
constexpr uint32_t UntaggedVersion = 1, TaggedVersion = 2;
constexpr size_t HeaderSize = Magic.size() + 4 + 8;

/// One member of each record of a list.
template <typename Record, typename Type> struct Column {
  std::vector<Record> &Records;
  Type Record::*Member;
};
template <typename Record, typename Type>
Column<Record, Type> column(std::vector<Record> &Records,
                            Type Record::*Member) {
  return {Records, Member};
}

/// Calls Visit with each field's tag and the field. Version 1 has the same
/// fields up to LastUntaggedField, without their tags.
///
/// To extend the format, append a line; a new member of a record is a column.
/// A dump that lacks a field leaves it at its default. A reader skips an odd
/// tag that it does not know, so a field that decides what is legal needs an
/// even one.
template <typename Visitor> void forEachField(Problem &P, Visitor Visit) {
  Visit(2, P.Name);
  Visit(4, P.Target);
  Visit(6, P.OptimizeForSize);
  Visit(8, P.CanShrinkWrap);
  Visit(10, P.CopyBytes);
  Visit(12, P.SlotAccessBytes);
  Visit(14, P.RematBytes);
  Visit(16, P.Blocks);
  Visit(18, P.Banks);
  Visit(20, P.Classes);
  Visit(22, P.LaneMaps);
  Visit(24, P.Clobbers);
  Visit(26, P.Values);
  Visit(28, P.Segments);
  Visit(30, P.Operands);
  Visit(32, P.Copies);
  Visit(34, column(P.Classes, &RegisterClass::CanSpill));
  Visit(36, P.StackBans);
  Visit(37, P.ValueNames);
  Visit(39, P.CanPlaceFrameFreely);
  Visit(41, column(P.Classes, &RegisterClass::AccessWeight));
  Visit(43, column(P.Values, &Value::RematInstructions));
  Visit(45, column(P.Operands, &Operand::Delay));
}
constexpr uint64_t LastUntaggedField = 32;

/// Lists each record's fields once, for reading and for writing. The records
/// are those of version 1, and never change. Stream offers number(uint64_t &),
/// reject() and isValid().
template <typename Stream> struct Layout : Stream {
  using Stream::Stream;

  template <typename... Types> void fields(Types &...Each) {
    (field(Each), ...);
  }

  template <typename Number>
  std::enable_if_t<std::is_integral_v<Number>> field(Number &Field) {
    using Unsigned =
        std::conditional_t<std::is_same_v<Number, char>, unsigned char, Number>;
    uint64_t Wide = static_cast<Unsigned>(Field);
    this->number(Wide);
    if (Wide > std::numeric_limits<Unsigned>::max())
      this->reject();
    Field = static_cast<Number>(Wide);
  }
  template <typename Enum>
  std::enable_if_t<std::is_enum_v<Enum>> field(Enum &Field) {
    auto Raw = static_cast<uint8_t>(Field);
    field(Raw);
    Field = static_cast<Enum>(Raw);
  }
  void field(float &Field) {
    auto Raw = bit_cast<uint32_t>(Field);
    field(Raw);
    Field = bit_cast<float>(Raw);
  }
  template <typename Item, size_t Size>
  void field(std::array<Item, Size> &All) {
    for (Item &Each : All)
      field(Each);
  }
  template <typename List> auto field(List &All) -> decltype(All.resize(0)) {
    uint64_t Size = All.size();
    this->number(Size);
    // A list grows as it is read, so that a false count allocates little.
    for (size_t Index = 0; Index < Size && this->isValid(); ++Index) {
      if (Index == All.size())
        All.resize(Index + 1);
      field(All[Index]);
    }
  }
  template <typename Record, typename Type>
  void field(Column<Record, Type> &All) {
    for (Record &Each : All.Records)
      field(Each.*All.Member);
  }

  void field(Span &S) { fields(S.Begin, S.End); }
  void field(Expense &E) { fields(E.Instructions, E.Reads, E.Writes, E.Bytes); }
  void field(FixedRange &F) { fields(F.Points, F.Lane, F.CopyOf); }
  void field(Bank &B) { fields(B.LaneNames, B.CalleeSaved, B.Frame, B.Fixed); }
  void field(Clobber &C) { fields(C.At, C.Kind); }
  void field(Copy &C) {
    fields(C.To.Operand, C.To.Lanes, C.From.Operand, C.From.Lanes);
  }
  void field(Block &B) {
    fields(B.Entry, B.Exit, B.AbnormalExit, B.Frequency, B.Instructions,
           B.Dominator, B.LoopDepth, B.IsAbnormal, B.NeedsFrame, B.Successors);
  }
  void field(RegisterClass &C) {
    fields(C.Bank, C.CanCopy, C.Lanes, C.ClobberedBy);
  }
  void field(Operand &O) {
    fields(O.At, O.Allowed, O.Fold, O.Reads, O.Writes, O.WritesEarly,
           O.LivesOn);
  }
  void field(dlhybrid::Value &V) {
    fields(V.Class, V.Rematerialize, V.FirstSegment, V.EndSegment,
           V.FirstOperand, V.EndOperand);
  }
};

class Writer {
public:
  explicit Writer(std::string &Bytes) : Out(Bytes) {}
  void number(uint64_t &Number) { encodeULEB128(Number, Out); }
  void reject() {}
  bool isValid() const { return true; }

private:
  raw_string_ostream Out;
};

class Reader {
public:
  explicit Reader(StringRef Bytes) : Rest(Bytes) {}

  void number(uint64_t &Number) {
    // LLVM's decoder shifts out of range on a longer run of bytes.
    constexpr size_t MaxLength = 10;
    StringRef Next = Rest.take_front(MaxLength);
    unsigned Length = 0;
    const char *Failure = nullptr;
    Number =
        decodeULEB128(Next.bytes_begin(), &Length, Next.bytes_end(), &Failure);
    Rest = Rest.substr(Length);
    if (Failure)
      reject();
  }

  /// The next bytes, after their count.
  StringRef bytes() {
    uint64_t Size = 0;
    number(Size);
    if (Size > Rest.size())
      reject();
    return std::exchange(Rest, Rest.substr(Size)).take_front(Size);
  }

  void reject() { IsValid = false; }
  bool isValid() const { return IsValid; }
  bool isComplete() const { return IsValid && Rest.empty(); }

private:
  StringRef Rest;
  bool IsValid = true;
};

Error corruptUnless(bool IsSound) {
  return IsSound ? Error::success() : createStringError("is corrupt");
}

Error readUntaggedFields(StringRef Body, Problem &Result) {
  Layout<Reader> Fields(Body);
  forEachField(Result, [&](uint64_t Tag, auto &&Field) {
    if (Tag <= LastUntaggedField)
      Fields.field(Field);
  });
  return corruptUnless(Fields.isComplete());
}

Error readTaggedFields(StringRef Body, Problem &Result) {
  Reader Fields(Body);
  for (uint64_t Last = 0, Tag = 0; !Fields.isComplete(); Last = Tag) {
    Fields.number(Tag);
    Layout<Reader> Contents(Fields.bytes());
    if (!Fields.isValid() || Tag <= Last)
      return corruptUnless(false);
    bool IsKnown = false;
    forEachField(Result, [&](uint64_t Own, auto &&Field) {
      if (Own == Tag)
        Contents.field(Field);
      IsKnown |= Own == Tag;
    });
    if (IsKnown && !Contents.isComplete())
      return corruptUnless(false);
    if (!IsKnown && Tag % 2 == 0)
      return createStringError("has a field, " + Twine(Tag) +
                               ", that only a later release reads");
  }
  return Error::success();
}

// macOS leaves a "._" file beside each file that it archives.
bool isNamedLikeDump(StringRef Path) {
  return Path.ends_with(ProblemFileExtension) &&
         !sys::path::filename(Path).starts_with("._");
}

} // namespace

std::string dlhybrid::serializeProblem(const Problem &Input) {
  std::string Bytes(HeaderSize, '\0');
  Problem Fields = Input;
  forEachField(Fields, [&](uint64_t Tag, auto &&Field) {
    std::string Contents;
    Layout<Writer>(Contents).field(Field);
    uint64_t Size = Contents.size();
    Layout<Writer>(Bytes).fields(Tag, Size);
    Bytes += Contents;
  });
  std::memcpy(Bytes.data(), Magic.data(), Magic.size());
  support::endian::write32le(&Bytes[Magic.size()], TaggedVersion);
  support::endian::write64le(&Bytes[Magic.size() + 4],
                             Bytes.size() - HeaderSize);
  return Bytes;
}

bool dlhybrid::looksLikeProblem(StringRef Bytes) {
  return Bytes.starts_with(Magic) || looksLikeProblemText(Bytes);
}

Expected<Problem> dlhybrid::parseProblem(StringRef Bytes, StringRef Path) {
  if (!Magic.starts_with(Bytes.take_front(Magic.size())))
    return looksLikeProblemText(Bytes) ? parseProblemText(Bytes, Path)
                                       : fileError(Path, "not a problem dump");
  if (Bytes.size() < HeaderSize)
    return fileError(Path, "the problem dump is truncated");
  uint32_t Stated = support::endian::read32le(Bytes.data() + Magic.size());
  if (Stated < UntaggedVersion || Stated > TaggedVersion)
    return fileError(Path, "the problem dump has version " + Twine(Stated) +
                               ", and this release reads versions 1 to " +
                               Twine(TaggedVersion));
  uint64_t Size = support::endian::read64le(Bytes.data() + Magic.size() + 4);
  StringRef Body = Bytes.drop_front(HeaderSize);
  if (Body.size() < Size)
    return fileError(Path, "the problem dump is truncated");
  if (Body.size() != Size)
    return fileError(Path, "the problem dump is corrupt");
  Problem Result;
  if (Error Fault = Stated == UntaggedVersion ? readUntaggedFields(Body, Result)
                                              : readTaggedFields(Body, Result))
    return fileError(Path, "the problem dump " + toString(std::move(Fault)));
  if (Error Fault = validateProblem(Result))
    return fileError(Path, "the problem dump is corrupt: " +
                               toString(std::move(Fault)));
  return Result;
}

Expected<Problem> dlhybrid::readProblem(StringRef Path) {
  auto Buffer = readTextFile(Path);
  if (!Buffer)
    return Buffer.takeError();
  return parseProblem((*Buffer)->getBuffer(), Path);
}

Error dlhybrid::dumpProblem(const Problem &Input, StringRef Folder) {
  constexpr size_t MaxStem = 80;
  if (std::error_code Failure = sys::fs::create_directories(Folder))
    return fileError(Folder, Failure.message());
  std::string Bytes = serializeProblem(Input);
  std::string Stem = Input.Name.empty() ? "_" : Input.Name.substr(0, MaxStem);
  std::replace_if(
      Stem.begin(), Stem.end(), [](char Each) { return !isAlnum(Each); }, '_');
  SmallString<256> Path(Folder);
  sys::path::append(Path, Stem + "-" + utohexstr(xxh3_64bits(Bytes), true, 16) +
                              ProblemFileExtension);
  return writeFile(Path, Bytes);
}

Expected<std::vector<std::string>> dlhybrid::findProblemFiles(StringRef Path) {
  if (!sys::fs::is_directory(Path))
    return std::vector<std::string>{Path.str()};
  std::vector<std::string> Files;
  std::error_code Failure;
  for (sys::fs::recursive_directory_iterator Entry(Path, Failure, false), End;
       !Failure && Entry != End; Entry.increment(Failure))
    if (isNamedLikeDump(Entry->path()) && !sys::fs::is_directory(Entry->path()))
      Files.push_back(Entry->path());
  if (Failure)
    return fileError(Path, Failure.message());
  if (Files.empty())
    return fileError(Path, "holds no problem dumps; compile with "
                           "-dlhybrid-dump=DIR to write some");
  llvm::sort(Files);
  return Files;
}
