// Formats numbers, text and ranges with fmt.
#include "driver.h"
#define FMT_HEADER_ONLY
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <vector>

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  std::vector<int> Recent(6);
  for (int Round = 0; Round < pick(150000, 90000); ++Round) {
    int Whole = Recent[Round % 6] = static_cast<int>(nextRandom());
    double Real = Whole / (1.0 + nextRandom() % pick(100000, 900));
    std::string Text =
        fmt::format("{} {:+12} {:#x} {:b} {} {:.{}f} {:e} {} {:*^20} {}", Whole,
                    Round, Whole, Round, Real, Real, Round % pick(22, 9), Real * 1e40,
                    static_cast<float>(Real), "r\u00e9gister", Recent);
    addBytes(Text.data(), Text.size());
  }
  return printChecksum();
}
