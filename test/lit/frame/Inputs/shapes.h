struct State {
  long *cells, used;
  double real;
};

/// The three low bits of path choose the rare branches.
using Shape = long(State *state, long path, long value);
extern Shape *const shapes[];

long opaque(long);
double opaqueReal(double);
void fill(long *cells, long value);
long many(long, long, long, long, long, long, long, long, long, long);
void raiseIf(long);
