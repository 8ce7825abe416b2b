#include "Problem/TextFields.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

using namespace dlhybrid;
using namespace dlhybrid::text;
using llvm::StringRef;

std::string AsFloat::print(float Field) const {
  constexpr int DigitsThatSuffice = 9;
  for (int Digits = 6;; ++Digits) {
    std::string Text;
    llvm::raw_string_ostream(Text) << llvm::format("%.*g", Digits, Field);
    if (float Read = 0;
        Digits == DigitsThatSuffice || (parse(Text, Read) && Read == Field))
      return Text;
  }
}

bool AsFloat::parse(StringRef Text, float &Field) const {
  return !Text.empty() && llvm::to_float(Text, Field);
}

std::string AsName::print(StringRef Field) const {
  std::string Text = Field.empty() ? "%" : "";
  for (char Each : Field)
    if (llvm::isPrint(Each) && !StringRef(" ,#%").contains(Each))
      Text += Each;
    else
      Text += "%" + llvm::toHex(StringRef(&Each, 1));
  return Text;
}

bool AsName::parse(StringRef Text, std::string &Field) const {
  Field.clear();
  if (Text == "%")
    return true;
  for (; !Text.empty(); Text = Text.drop_front()) {
    uint8_t Byte = Text.front();
    if (Byte == '%') {
      if (Text.size() < 3 ||
          !llvm::tryGetHexFromNibbles(Text[1], Text[2], Byte))
        return false;
      Text = Text.drop_front(2);
    }
    Field += static_cast<char>(Byte);
  }
  return true;
}

std::string AsMask::print(uint64_t Field) const {
  std::string Text;
  uint64_t Firsts = Field & ~(Field << 1);
  for (unsigned First : BitsOf(Firsts)) {
    Text += (Text.empty() ? "" : "+") + std::to_string(First);
    if (unsigned Length = llvm::countr_one(Field >> First); Length > 1)
      Text += "-" + std::to_string(First + Length - 1);
  }
  return Field ? Text : "none";
}

bool AsMask::parse(StringRef Text, uint64_t &Field) const {
  Field = 0;
  if (Text == "none")
    return true;
  for (StringRef Run : llvm::split(Text, '+')) {
    unsigned First = 0, Last = 0;
    if (Run.consumeInteger(10, First))
      return false;
    if (Run.empty())
      Last = First;
    else if (!Run.consume_front("-") || Run.getAsInteger(10, Last))
      return false;
    if (First > Last || Last >= MaxLanes)
      return false;
    Field |= (bitAt(Last) - bitAt(First)) | bitAt(Last);
  }
  return true;
}

std::string AsPoint::print(Point Field) const {
  return std::to_string(positionOf(Field)) + (Field % 2 ? 'w' : 'r');
}

bool AsPoint::parse(StringRef Text, Point &Field) const {
  Position At = 0;
  if (Text.consumeInteger(10, At) || At >= positionOf(NoId))
    return false;
  Field = Text == "r" ? readPoint(At) : writePoint(At);
  return Text == "r" || Text == "w";
}

std::string AsSpan::print(Span Field) const {
  return AsPoint().print(Field.Begin) + "-" + AsPoint().print(Field.End - 1);
}

bool AsSpan::parse(StringRef Text, Span &Field) const {
  auto [First, Last] = Text.split('-');
  if (!AsPoint().parse(First, Field.Begin) || !AsPoint().parse(Last, Field.End))
    return false;
  return Field.Begin < ++Field.End;
}
