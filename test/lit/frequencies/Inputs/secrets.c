// Code whose branches LLVM would arrange by their weights.
void report(const char *, ...);
int work(int);

int either(int pad, int mac, int x, int y) {
  if ((pad != x) | (mac != y)) {
    report("bad");
    return -1;
  }
  return work(1);
}

int both(int *a, int *b, int x) {
  if ((*a == x) & (*b > x))
    return work(x);
  report("bad");
  return -1;
}

int dispatch(int kind, int n) {
  switch (kind) {
  case 0: return work(n);
  case 100: report("a"); return -1;
  case 200: report("b"); return -2;
  case 300: report("c"); return -3;
  case 400: report("d %d", n); return -4;
  default: report("e"); return -5;
  }
}

long scan(const long *keys, const double *costs, int count, long best) {
  for (int i = 0; i < count; ++i) {
    if (keys[i] < 0 && costs[i] > 1)
      report("odd");
    best = keys[best & 7] < best ? keys[i] * 3 : best + 1;
    if (costs[i] < 0)
      best /= keys[i];
  }
  return best;
}
