#include "dlhybrid/Support/Numbers.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/raw_ostream.h"

#include <algorithm>
#include <cmath>

using namespace llvm;

std::string dlhybrid::plainNumber(double Number) {
  constexpr int Digits = 3, MostDecimals = 9;
  if (Number == 0)
    return "0";
  int WholeDigits =
      static_cast<int>(std::floor(std::log10(std::abs(Number)))) + 1;
  int Decimals = std::clamp(Digits - WholeDigits, 0, MostDecimals);
  std::string Text;
  raw_string_ostream(Text) << format("%.*f", Decimals, Number);
  return Decimals ? StringRef(Text).rtrim('0').rtrim('.').str() : Text;
}

std::string dlhybrid::groupedNumber(double Number) {
  std::string Text = plainNumber(Number);
  size_t First = Number < 0;
  for (size_t At = std::min(Text.find('.'), Text.size()); At > First + 3;)
    Text.insert(At -= 3, ",");
  return Text;
}
