/* Runs transactions on an LMDB table and on its index of duplicate keys. */
#include "samples.h"
#include <lmdb.h>
#include <unistd.h>

static void check(int Status) { require(!Status || Status == MDB_NOTFOUND, mdb_strerror(Status)); }

static void scan(MDB_txn *Transaction, MDB_dbi Table, MDB_val Key, MDB_cursor_op Step) {
  MDB_cursor *Cursor;
  MDB_val Value;
  check(mdb_cursor_open(Transaction, Table, &Cursor));
  int Status = mdb_cursor_get(Cursor, &Key, &Value, MDB_SET_RANGE);
  for (int Left = 20; Left && !Status; --Left) {
    addNumber(Value.mv_size + *(unsigned char *)Value.mv_data);
    Status = mdb_cursor_get(Cursor, &Key, &Value, Step);
  }
  mdb_cursor_close(Cursor);
}

static void operate(MDB_txn *Transaction, MDB_dbi Table, MDB_dbi Index, char *Filler) {
  char Name[] = "row/....";
  for (int Id = randomBelow(pick(30000, 12000)), At = 7; At > 3; --At, Id /= 16)
    Name[At] = 'a' + Id % 16;
  const char *Word = randomWord();
  MDB_val Key = {8, Name}, Tag = {strlen(Word), (void *)Word};
  MDB_val Value = {1 + randomBelow(randomBelow(200) ? 120 : 6000), Filler + randomBelow(999)};
  int Kind = randomBelow(100);
  if (Kind < pick(35, 25)) {
    check(mdb_put(Transaction, Table, &Key, &Value, 0));
    check(mdb_put(Transaction, Index, &Tag, &Key, 0));
  } else if (Kind < 55) {
    check(mdb_del(Transaction, Table, &Key, NULL));
    check(mdb_del(Transaction, Index, &Tag, &Key));
  } else if (Kind < 92)
    addNumber(mdb_get(Transaction, Table, &Key, &Value) ? 0 : Value.mv_size);
  else if (Kind < 96)
    scan(Transaction, Table, Key, Kind % 2 ? MDB_NEXT : MDB_PREV);
  else
    scan(Transaction, Index, Tag, Kind % 2 ? MDB_NEXT : MDB_NEXT_NODUP);
}

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  char Path[] = "/tmp/corpus-lmdb-XXXXXX", *Filler = (char *)mixedData(8000);
  require(!close(mkstemp(Path)), Path);
  MDB_env *Store;
  check(mdb_env_create(&Store));
  mdb_env_set_maxdbs(Store, 2);
  mdb_env_set_mapsize(Store, 64 << 20);
  check(mdb_env_open(Store, Path, MDB_NOSUBDIR | MDB_NOLOCK | MDB_NOSYNC | MDB_WRITEMAP, 0600));
  unlink(Path);
  for (int Round = 0; Round < pick(200, 300); ++Round) {
    MDB_txn *Transaction;
    MDB_dbi Table, Index;
    check(mdb_txn_begin(Store, NULL, 0, &Transaction));
    check(mdb_dbi_open(Transaction, "table", MDB_CREATE, &Table));
    check(mdb_dbi_open(Transaction, "index", MDB_CREATE | MDB_DUPSORT, &Index));
    for (int Step = 0; Step < pick(1000, 500); ++Step)
      operate(Transaction, Table, Index, Filler);
    check(mdb_txn_commit(Transaction));
  }
  mdb_env_close(Store);
  return printChecksum();
}
