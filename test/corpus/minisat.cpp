// Simplifies and solves formulas with MiniSat.
#include "formulas.h"
#include <minisat/simp/SimpSolver.h>

using namespace Minisat;

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  static Formula Problem;
  static char IsTrue[1000];
  for (int Round = 0; Round < pick(36, 50); ++Round) {
    makeFormula(&Problem, Round);
    SimpSolver Solver;
    while (Solver.nVars() <= Problem.Variables)
      Solver.newVar();
    vec<Lit> Clause;
    for (int At = 0; At < Problem.Size; ++At)
      if (int Literal = Problem.Literals[At])
        Clause.push(mkLit(abs(Literal), Literal < 0));
      else {
        Solver.addClause(Clause);
        Clause.clear();
      }
    if (Solver.solve()) {
      for (int Variable = 1; Variable <= Problem.Variables; ++Variable)
        IsTrue[Variable] = Solver.modelValue(Variable) == l_True;
      requireModel(&Problem, IsTrue);
    }
    addNumber(Solver.conflicts);
  }
  return printChecksum();
}
