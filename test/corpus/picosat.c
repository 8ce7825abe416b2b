/* Solves formulas with PicoSAT, then again under assumptions. */
#include "formulas.h"
#include <picosat.h>

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  static Formula Problem;
  static char IsTrue[1000];
  for (int Round = 0; Round < pick(28, 40); ++Round) {
    makeFormula(&Problem, Round);
    PicoSAT *Solver = picosat_init();
    for (int At = 0; At < Problem.Size; ++At)
      picosat_add(Solver, Problem.Literals[At]);
    for (int Try = 0; Try < 4 && picosat_sat(Solver, -1) == PICOSAT_SATISFIABLE; ++Try) {
      for (int Variable = 1; Variable <= Problem.Variables; ++Variable)
        IsTrue[Variable] = picosat_deref(Solver, Variable) > 0;
      requireModel(&Problem, IsTrue);
      picosat_assume(Solver, randomLiteral(Problem.Variables));
    }
    addNumber(picosat_decisions(Solver));
    picosat_reset(Solver);
  }
  return printChecksum();
}
