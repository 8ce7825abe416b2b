// Writes, reads, scans and reopens a LevelDB database in memory.
#include "samples.h"
#include <helpers/memenv/memenv.h>
#include <leveldb/cache.h>
#include <leveldb/db.h>
#include <leveldb/env.h>
#include <leveldb/filter_policy.h>
#include <leveldb/write_batch.h>
#include <memory>

using namespace leveldb;

namespace {

// Compacts between operations: with a thread, no two runs would be the same.
struct SerialEnv : EnvWrapper {
  void (*Pending)(void *) = nullptr;
  void *Argument = nullptr;

  SerialEnv() : EnvWrapper(NewMemEnv(Env::Default())) {}
  void Schedule(void (*Work)(void *), void *With) override { Pending = Work, Argument = With; }
  void finishWork() {
    while (auto *Work = Pending) {
      Pending = nullptr;
      Work(Argument);
    }
  }
};

std::string randomKey() { return "user/" + std::to_string(randomBelow(pick(30000, 9000))); }

void write(DB &Database) {
  WriteBatch Batch;
  for (int Left = 1 + randomBelow(pick(5, 9)); Left; --Left) {
    std::string Value = randomWord();
    for (int Words = randomBelow(pick(12, 25)); Words; --Words)
      Value += randomWord();
    if (randomBelow(8))
      Batch.Put(randomKey(), Value);
    else
      Batch.Delete(randomKey());
  }
  require(Database.Write(WriteOptions(), &Batch).ok(), "write");
}

void read(DB &Database) {
  std::string Value;
  Status Result = Database.Get(ReadOptions(), randomKey(), &Value);
  require(Result.ok() || Result.IsNotFound(), "read");
  addBytes(Value.data(), Value.size());
}

void scan(DB &Database, bool Forward) {
  std::unique_ptr<Iterator> At(Database.NewIterator(ReadOptions()));
  At->Seek(randomKey());
  for (int Left = 40; Left && At->Valid(); --Left, Forward ? At->Next() : At->Prev())
    addBytes(At->value().data(), At->value().size());
}

} // namespace

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  SerialEnv Files;
  Options Settings;
  Settings.env = &Files;
  Settings.create_if_missing = true;
  Settings.write_buffer_size = pick(128, 256) << 10;
  Settings.filter_policy = NewBloomFilterPolicy(10);
  Settings.block_cache = NewLRUCache(1 << 20);
  for (int Opening = 0; Opening < 4; ++Opening) {
    DB *Database;
    require(DB::Open(Settings, "/data", &Database).ok(), "open");
    for (int Step = 0; Step < pick(16000, 9000); ++Step) {
      Files.finishWork();
      int Kind = randomBelow(100);
      if (Kind < pick(40, 30))
        write(*Database);
      else if (Kind < 96)
        read(*Database);
      else
        scan(*Database, Kind > 96);
    }
    Files.finishWork();
    delete Database;
  }
  return printChecksum();
}
