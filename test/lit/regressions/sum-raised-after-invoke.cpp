// The landing pad writes the sum's register before it reads it, so the checker
// must let the sum rise to just after the call.
// RUN: %{clang} --target=x86_64-linux-gnu -O2 -c %s -o %t
long g(long); void n() noexcept;
long f(){
  long x;
  long a=g(1),b=g(2),c=g(3),d=g(4),e=g(5),h=g(6),i=g(7);
  try { long j=g(8); g(9); x=((j+a)^b)+c; x=((x^d)+e)^h; x+=i; } catch(...) { x=0; }
  n();
  return x;
}
long f2(){
  long x;
  long a=g(1),b=g(2),c=g(3),d=g(4),e=g(5),h=g(6),i=g(7);
  try { long j=g(8); n(); n(); x=((j+a)^b)+c; x=((x^d)+e)^h; x+=i; } catch(...) { x=0; }
  n();
  return x;
}
