/* Fills and queries a database in memory with SQLite. */
#include "samples.h"
#include <sqlite3.h>

static sqlite3 *Database;

static const char *const Reports[] = {
    "SELECT city, count(*), sum(count * price) FROM sale JOIN person ON person.id = buyer"
    " GROUP BY city HAVING count(*) > 3 ORDER BY 3 DESC, 1 LIMIT 40",
    "SELECT name FROM person WHERE id NOT IN (SELECT buyer FROM sale WHERE price > 150)"
    " AND name LIKE '%e%' ORDER BY name COLLATE NOCASE, id",
    "SELECT buyer, rank() OVER w, sum(count) OVER w FROM sale WHERE id % 4 = 0"
    " WINDOW w AS (PARTITION BY buyer % 50 ORDER BY price, id)",
    "WITH RECURSIVE n(i) AS (VALUES(1) UNION ALL SELECT i + 1 FROM n WHERE i < 4000)"
    " SELECT date(2451545 + i), printf('%x-%s', i, upper(substr(name, 2))) FROM n"
    " LEFT JOIN person ON id = i",
    "SELECT item FROM sale WHERE count > 7 UNION SELECT city FROM person EXCEPT"
    " SELECT name FROM person",
    "SELECT json_group_array(json_object('n', name, 'a', age)) FROM person GROUP BY age",
    "BEGIN; UPDATE sale SET price = price * 1.1, item = item || '+' WHERE count BETWEEN 3 AND 5;"
    " SAVEPOINT s; DELETE FROM sale WHERE buyer % 3 = 0; ROLLBACK TO s;"
    " DELETE FROM sale WHERE item GLOB '*s*'; COMMIT; SELECT count(*), max(old) FROM audit",
    "CREATE INDEX by_item ON sale(item, price); ANALYZE; VACUUM; PRAGMA integrity_check"};

static const char *const TrainingReports[] = {
    "SELECT age / 10, count(DISTINCT city), group_concat(substr(name, 1, 1), '') FROM person"
    " GROUP BY 1",
    "SELECT name, (SELECT max(price) FROM sale WHERE buyer = person.id) FROM person"
    " WHERE EXISTS (SELECT 1 FROM sale WHERE buyer = person.id AND count = 2)",
    "CREATE TABLE stock(item TEXT PRIMARY KEY, total) WITHOUT ROWID; INSERT INTO stock"
    " SELECT item, count FROM sale WHERE true ON CONFLICT DO UPDATE SET total = total + 1;"
    " SELECT * FROM stock ORDER BY total DESC, item",
    "SELECT a.id, b.id FROM sale a JOIN sale b USING (buyer) WHERE a.price < b.price - 170",
    "SELECT CASE WHEN price > 99 THEN 'dear' ELSE replace(item, 'e', '') END, round(price)"
    " FROM sale ORDER BY length(item), id",
    "UPDATE sale SET buyer = buyer + 1, price = 0 WHERE item LIKE 'r%';"
    " DELETE FROM person WHERE age > 70; REINDEX; PRAGMA quick_check"};

static int addRow(void *Unused, int Count, char **Values, char **Names) {
  for (int I = 0; I < Count; ++I)
    if (Values[I])
      addBytes(Values[I], strlen(Values[I]));
  return 0;
}

static void execute(const char *Statements) {
  int Failed = sqlite3_exec(Database, Statements, addRow, NULL, NULL);
  require(!Failed, sqlite3_errmsg(Database));
}

static void insertSales(int Count, int People) {
  sqlite3_stmt *Insert;
  sqlite3_prepare_v2(Database, "INSERT INTO sale VALUES (NULL, ?, ?, ?, ?)", -1, &Insert, NULL);
  while (Count--) {
    sqlite3_bind_int(Insert, 1, 1 + randomBelow(People));
    sqlite3_bind_text(Insert, 2, randomWord(), -1, SQLITE_STATIC);
    sqlite3_bind_int(Insert, 3, 1 + randomBelow(9));
    sqlite3_bind_double(Insert, 4, randomBelow(800) / 4.0);
    require(sqlite3_step(Insert) == SQLITE_DONE, "insert");
    sqlite3_reset(Insert);
  }
  sqlite3_finalize(Insert);
}

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  int People = pick(8000, 3500);
  char Query[300];
  require(!sqlite3_open(":memory:", &Database), "open");
  sqlite3_test_control(SQLITE_TESTCTRL_PRNG_SEED, 1, NULL);
  execute("CREATE TABLE person(id INTEGER PRIMARY KEY, name TEXT NOT NULL, city, age CHECK (age > 0));"
          "CREATE TABLE sale(id INTEGER PRIMARY KEY, buyer INT, item TEXT, count INT, price REAL);"
          "CREATE INDEX by_buyer ON sale(buyer); CREATE INDEX by_city ON person(city, age);"
          "CREATE TABLE audit(sale, old); CREATE TRIGGER repriced AFTER UPDATE OF price ON sale"
          " BEGIN INSERT INTO audit VALUES (old.id, old.price); END; BEGIN");
  for (int I = 0; I < People; ++I)
    execute(sqlite3_snprintf(sizeof Query, Query, "INSERT INTO person VALUES (NULL, '%q %q', %Q, %d)",
                             randomWord(), randomWord(), randomWord(), 18 + randomBelow(70)));
  insertSales(pick(50000, 25000), People);
  execute("COMMIT");
  for (int I = 0; I < pick(3000, 1500); ++I)
    execute(sqlite3_snprintf(
        sizeof Query, Query,
        Training ? "SELECT count(*) FROM sale WHERE buyer IN (%d, %d) OR id = 7"
                 : "SELECT p.name, s.item FROM person p, sale s WHERE s.buyer = p.id"
                   " AND p.id = %d AND s.count > %d %% 9 ORDER BY s.price, s.id",
        randomBelow(People), randomBelow(People)));
  if (Training)
    for (size_t I = 0; I < sizeof TrainingReports / sizeof *TrainingReports; ++I)
      execute(TrainingReports[I]);
  else
    for (size_t I = 0; I < sizeof Reports / sizeof *Reports; ++I)
      execute(Reports[I]);
  sqlite3_close(Database);
  return printChecksum();
}
