-- A shop: loading, indexes, reports, text and JSON, then many small transactions.
-- A blank line ends a statement. Everything is temporary, so each run starts alike.
SELECT setseed(CASE current_setting('shop.input') WHEN 'train' THEN 0.75 ELSE 0.25 END);

CREATE TEMP TABLE customers AS
SELECT id, 'customer ' || md5(random()::text) AS name, (random() * 40)::int AS region,
       jsonb_build_object('level', (random() * 5)::int,
                          'tags', jsonb_build_array(id % 7, 'group' || id % 13)) AS profile
FROM generate_series(1, 10000) id;

CREATE TEMP TABLE orders AS
SELECT id, 1 + (random() ^ 2 * 9999)::int AS customer, (random() * 500)::int AS product,
       round((random() * 300)::numeric, 2) AS price,
       timestamp '2020-01-01' + random() * interval '1000 days' AS placed
FROM generate_series(1, 150000) id;

ALTER TABLE customers ADD PRIMARY KEY (id);
ALTER TABLE orders ADD PRIMARY KEY (id);
CREATE INDEX ON orders (customer, placed);
CREATE INDEX ON customers USING gin (profile);
SET default_statistics_target = 500;
ANALYZE customers, orders;

SELECT region, count(*), sum(price), round(stddev(price), 4)
FROM orders JOIN customers ON customers.id = customer GROUP BY region ORDER BY 3 DESC LIMIT 5;

SELECT date_trunc('month', placed), count(DISTINCT customer),
       percentile_disc(0.9) WITHIN GROUP (ORDER BY price)
FROM orders GROUP BY 1 ORDER BY 1 LIMIT 5;

SELECT sum(running), max(place) FROM (
  SELECT sum(price) OVER (PARTITION BY customer ORDER BY placed, id) AS running,
         rank() OVER (PARTITION BY product ORDER BY price) AS place
  FROM orders) ranked;

SELECT count(*) FROM customers
WHERE NOT EXISTS (SELECT FROM orders WHERE customer = customers.id AND price > 280);

SELECT md5(string_agg(regexp_replace(upper(name), '[0-9]+', '#', 'g') || profile, ',' ORDER BY name))
FROM customers WHERE name LIKE '%a%' OR profile @> '{"level": 3}';

WITH RECURSIVE referred(id, depth) AS (
  SELECT 1, 0 UNION ALL
  SELECT customers.id, depth + 1 FROM referred
  JOIN customers ON customers.id BETWEEN 2 * referred.id AND 2 * referred.id + 1)
SELECT count(*), max(depth) FROM referred;

DO $$
DECLARE who int; spent numeric;
BEGIN
  FOR turn IN 1..4000 LOOP
    who := 1 + (random() * 9999)::int;
    EXECUTE format('SELECT coalesce(sum(price), 0) FROM orders JOIN customers c ON c.id = customer'
                   ' WHERE c.id = %s AND placed > %L', who, date '2021-01-01' + turn % 300) INTO spent;
    UPDATE customers SET region = (region + spent::int) % 41 WHERE id = who;
    INSERT INTO orders VALUES (150000 + turn, who, turn % 500, spent / 7, timestamp '2023-01-01');
    DELETE FROM orders WHERE id = turn * 31;
  END LOOP;
END $$;

SELECT sum(price), (SELECT sum(region) FROM customers) FROM orders;

