#include "Motion/OrderCost.h"

using namespace dlhybrid;
using namespace llvm;

namespace {

/// Belady's rule: the value that is next read last leaves its register.
class Bench {
public:
  Bench(const StraightCode &Code, ArrayRef<unsigned> Order,
        const RegisterFile::BankInfo &Bank, int Idle);

  void run(const StraightCode::Unit &Each);

  float Price = 0;

private:
  struct State {
    /// The steps at which it will be read, the last first.
    SmallVector<unsigned, 4> Reads;
    bool IsHeld = false, IsStored = false;
  };

  void hold(unsigned Id);
  void release(unsigned Id);
  void makeRoom(int Lanes, ArrayRef<unsigned> Needed);
  bool isOurs(unsigned Id) const { return Code.Values[Id].Bank == &Bank; }

  const StraightCode &Code;
  const RegisterFile::BankInfo &Bank;
  int Idle, Free;
  std::vector<State> States;
  SmallVector<unsigned, 32> Held;
};

Bench::Bench(const StraightCode &Code, ArrayRef<unsigned> Order,
             const RegisterFile::BankInfo &Bank, int Idle)
    : Code(Code), Bank(Bank), Idle(Idle),
      Free(static_cast<int>(Bank.LaneRegisters.size()) - Idle),
      States(Code.Values.size()) {
  for (auto [Each, Own] : zip(Code.Values, States))
    if (Each.LivesOn)
      Own.Reads.push_back(Order.size());
  for (unsigned Step : reverse(seq<unsigned>(Order.size())))
    for (unsigned Id : Code.Units[Order[Step]].Reads)
      States[Id].Reads.push_back(Step);
  for (auto [Id, Each] : enumerate(Code.Values))
    if (Each.Writer == StraightCode::None && isOurs(Id)) {
      States[Id].IsStored = true;
      hold(Id);
      makeRoom(0, {});
    }
}

void Bench::hold(unsigned Id) {
  States[Id].IsHeld = true;
  Held.push_back(Id);
  Free -= Code.Values[Id].Width;
}

void Bench::release(unsigned Id) {
  States[Id].IsHeld = false;
  erase(Held, Id);
  Free += Code.Values[Id].Width;
}

void Bench::makeRoom(int Lanes, ArrayRef<unsigned> Needed) {
  // An idle value can often be spilled where code runs less.
  for (; Free < Lanes && Idle > 0; --Idle, ++Free)
    ++Price;
  while (Free < Lanes) {
    unsigned Victim = StraightCode::None;
    for (unsigned Id : Held)
      if (!is_contained(Needed, Id) &&
          (Victim == StraightCode::None ||
           States[Id].Reads.back() > States[Victim].Reads.back()))
        Victim = Id;
    if (Victim == StraightCode::None)
      return;
    bool IsStored = std::exchange(States[Victim].IsStored, true);
    Price += Code.Values[Victim].IsConstant ? 1
             : IsStored                     ? ReloadPrice
                                            : ReloadPrice + StorePrice;
    release(Victim);
  }
}

void Bench::run(const StraightCode::Unit &Each) {
  for (unsigned Id : Each.Reads)
    if (isOurs(Id) && !States[Id].IsHeld) {
      makeRoom(Code.Values[Id].Width, Each.Reads);
      hold(Id);
    }
  for (unsigned Id : Each.Reads) {
    States[Id].Reads.pop_back();
    if (isOurs(Id) && States[Id].Reads.empty())
      release(Id);
  }
  makeRoom(Each.Scratch, {});
  for (unsigned Id : Each.Writes)
    if (isOurs(Id) && !States[Id].Reads.empty()) {
      makeRoom(Code.Values[Id].Width, Each.Writes);
      hold(Id);
    }
}

} // namespace

float dlhybrid::estimateSpills(const StraightCode &Code,
                               ArrayRef<unsigned> Order,
                               const RegisterFile::BankInfo &Bank, int Idle) {
  Bench Registers(Code, Order, Bank, Idle);
  for (unsigned Id : Order)
    Registers.run(Code.Units[Id]);
  return Registers.Price;
}

float dlhybrid::estimateCycles(const StraightCode &Code,
                               ArrayRef<unsigned> Order) {
  constexpr unsigned Window = 48;
  std::vector<float> Ready(Code.Values.size()), Started;
  float Clock = 0, End = 0;
  for (unsigned Id : Order) {
    const StraightCode::Unit &Each = Code.Units[Id];
    Clock += Each.Instructions / InstructionsPerCycle;
    if (Started.size() >= Window)
      Clock = std::max(Clock, Started[Started.size() - Window]);
    float Start = Clock;
    for (unsigned Input : Each.Reads)
      Start = std::max(Start, Ready[Input]);
    for (unsigned Output : Each.Writes)
      Ready[Output] = Start + Each.Cycles;
    Started.insert(Started.end(), Each.Instructions, Start);
    End = std::max(End, Start + Each.Cycles);
  }
  return End;
}
