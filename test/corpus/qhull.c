/* Computes convex hulls and Delaunay triangulations with Qhull. */
#include "driver.h"
#include <libqhull_r/qhull_ra.h>

/* Points on a coarse grid are often coplanar, which makes Qhull merge facets. */
static void solve(char *Command, int Dimension, int Count, int Grid) {
  static qhT State;
  qhT *qh = &State;
  coordT *Points = malloc(Count * Dimension * sizeof *Points);
  for (int I = 0; I < Count * Dimension; ++I)
    Points[I] = (double)randomBelow(Grid) / Grid;
  qh_zero(qh, stderr);
  require(!qh_new_qhull(qh, Dimension, Count, Points, True, Command, NULL, stderr), Command);
  qh_getarea(qh, qh->facet_list);
  addNumber(qh->num_facets);
  addNumber(qh->num_vertices);
  addNumber((uint64_t)(qh->totarea * 1000 + 0.37));
  int Blocks, Bytes;
  qh_freeqhull(qh, !qh_ALL);
  qh_memfreeshort(qh, &Blocks, &Bytes);
}

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  solve("qhull", 3, pick(60000, 20000), 1 << 30);
  solve("qhull Qx", 5, pick(900, 500), 1 << 30);
  solve("qhull d Qbb Qt", 2, pick(9000, 12000), 1 << 30);
  solve("qhull d Qbb Qt Qz Qc", 3, pick(1500, 900), pick(14, 20));
  solve("qhull Qt", 4, pick(2500, 1500), pick(25, 12));
  return printChecksum();
}
