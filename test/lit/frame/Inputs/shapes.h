// What stepper.cpp runs, and what it offers to that code.
struct State {
  long *cells, used;
  double real;
};

struct Shape {
  const char *name;
  /// The bits of path choose the branches. Seven more arguments follow the
  /// three, for a function that declares them.
  long (*function)(State *state, long path, long value);
  /// A negative one ends them.
  const long *paths;
};
/// One without a name ends them.
extern const Shape shapes[];

template <int Words> struct Big {
  long cells[Words];
};

extern volatile long status;
/// An endless loop sets this. The call then ends after so many instructions.
extern volatile long stopsLeft;

long opaque(long);
long same(long);
double opaqueReal(double);
void fill(long *cells, long value);
long many(long, long, long, long, long, long, long, long, long, long);
template <int Words> long ends(Big<Words> copy);
void raiseIf(long);
[[noreturn]] void fail(long);
[[noreturn]] void quit(long);
[[noreturn]] void quitMany(long, long, long, long, long, long, long, long, long,
                           long);
/// Stands for an endless loop in code that is not stepped.
[[noreturn]] void idle();
/// The local must stay on the stack until the next watch, or an exception.
void watch(long *local);
