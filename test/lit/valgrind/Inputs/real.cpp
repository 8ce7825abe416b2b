// Library code with many loops and with varargs, and a function with exceptions.
#define STB_SPRINTF_IMPLEMENTATION
#define STB_SPRINTF_NOFLOAT
#include <stb/stb_sprintf.h>

struct Lock {
  Lock();
  ~Lock();
};
double measure(int);

extern "C" double average(int count) {
  double sum = 0;
  for (int n = 0; n < count; ++n) {
    try {
      Lock lock;
      sum += measure(n);
    } catch (int) {
      --count;
    }
  }
  return sum / count;
}
