// Parses and evaluates formulas with muParser.
#include "driver.h"
#include <muParser.h>

static std::string makeFormula(int Depth) {
  static const char *const Leaves[] = {"x", "y", "rate", "2", "0.25", "_pi", "1e2"};
  static const char *const Operators[] = {" + ", " - ", "*", "*", "/", " < ", " && "};
  if (!Depth)
    return Leaves[randomBelow(7)];
  std::string Left = makeFormula(Depth - 1), Right = makeFormula(randomBelow(Depth));
  switch (randomBelow(10)) {
  case 0:
    return "sqrt(abs(" + Left + "))";
  case 1:
    return "max(" + Left + ", " + Right + ", y^2)";
  case 2:
    return "(x > y ? " + Left + " : -(" + Right + "))";
  case 3:
    return "blend(" + Left + ", " + Right + ")";
  default:
    return "(" + Left + Operators[randomBelow(7)] + Right + ")";
  }
}

static double blend(double A, double B) { return (A + 3 * B) / 4; }

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  double X, Y, Rate = 1.5;
  mu::Parser Parser;
  Parser.DefineVar("x", &X);
  Parser.DefineVar("y", &Y);
  Parser.DefineVar("rate", &Rate);
  Parser.DefineFun("blend", blend);
  for (int Round = 0; Round < pick(2500, 3000); ++Round)
    try {
      Parser.SetExpr(makeFormula(pick(6, 4)) + (Round % 50 ? "" : " + unknown"));
      for (int Point = 0; Point < pick(500, 200); ++Point) {
        X = Point / 64.0, Y = 3 - X;
        double Value = Parser.Eval();
        addNumber(std::fabs(Value) < 1e9 ? static_cast<int64_t>(Value * 64) : 0);
      }
    } catch (const mu::Parser::exception_type &Error) {
      require(Round % 50 == 0, Error.GetMsg().c_str());
      addNumber(Error.GetPos());
    }
  return printChecksum();
}
