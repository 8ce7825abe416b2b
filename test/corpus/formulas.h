/* Generated input for the SAT solvers: clauses that each end with 0. */
#ifndef CORPUS_FORMULAS_H
#define CORPUS_FORMULAS_H

#include "driver.h"

typedef struct {
  int Variables, Size, Literals[100000];
} Formula;

static inline void addClause(Formula *To, int A, int B, int C) {
  int *Next = To->Literals + To->Size;
  Next[0] = A, Next[1] = B, Next[2] = C, Next[3] = 0;
  To->Size += C ? 4 : 3;
}

static inline int randomLiteral(int Variables) {
  return (1 + randomBelow(Variables)) * (randomBelow(2) ? 1 : -1);
}

/* Odd rounds give random 3-SAT, and even ones a graph to colour with three
   colours. Both are near the density where half have a solution. */
static inline void makeFormula(Formula *To, int Round) {
  To->Size = 0;
  if (Round % 2) {
    int Count = To->Variables = pick(150, 130);
    for (int Left = Count * 426 / 100; Left; --Left)
      addClause(To, randomLiteral(Count), randomLiteral(Count), randomLiteral(Count));
    return;
  }
  int Nodes = pick(200, 170);
  To->Variables = 3 * Nodes;
  for (int Node = 0; Node < Nodes; ++Node)
    addClause(To, 3 * Node + 1, 3 * Node + 2, 3 * Node + 3);
  for (int Left = Nodes * 23 / 10; Left; --Left) {
    int From = randomBelow(Nodes), Other = (From + 1 + randomBelow(Nodes - 1)) % Nodes;
    for (int Color = 1; Color <= 3; ++Color)
      addClause(To, -3 * From - Color, -3 * Other - Color, 0);
  }
}

static inline void requireModel(const Formula *Solved, const char *IsTrue) {
  for (int At = 0, Satisfied = 0; At < Solved->Size; ++At) {
    int Literal = Solved->Literals[At];
    require(Literal || Satisfied, "every clause is satisfied");
    Satisfied = Literal && (Satisfied || IsTrue[abs(Literal)] == (Literal > 0));
  }
  addBytes(IsTrue + 1, Solved->Variables);
}

#endif
