void report(const char *, ...);
int work(int);

int dispatch(int kind, int n) {
  switch (__builtin_unpredictable(kind)) {
  case 0: return work(n);
  case 1: report("a"); return -1;
  case 2: report("b"); return -2;
  case 3: report("c"); return -3;
  case 4: report("d %d", n); return -4;
  default: report("e"); return -5;
  }
}

int check(int status) {
  if (__builtin_unpredictable(status < 0)) {
    report("error %d", status);
    return -1;
  }
  return work(status);
}
