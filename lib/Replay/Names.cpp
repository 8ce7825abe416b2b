#include "Names.h"

#include "dlhybrid/Support/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/MathExtras.h"

#include <cmath>

std::string dlhybrid::functionName(const Problem &Task) {
  return shortText(llvm::demangle(Task.Name));
}

std::string dlhybrid::valueName(const Problem &Task, ValueId Id) {
  constexpr size_t Longest = 24;
  bool IsNamed = Id < Task.ValueNames.size() && !Task.ValueNames[Id].empty();
  return IsNamed ? shortText(Task.ValueNames[Id], Longest)
                 : "v" + std::to_string(Id);
}

std::string dlhybrid::pastel(unsigned Number) {
  std::string Code = "#";
  for (double Phase : {0.0, 1.0 / 3, 2.0 / 3}) {
    double Angle =
        2 * llvm::numbers::pi * (Number * llvm::numbers::phi + Phase);
    Code += llvm::utohexstr(std::lround(200 + 55 * std::cos(Angle)), true, 2);
  }
  return Code;
}
