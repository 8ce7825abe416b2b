"""Prints the traffic of a web site's cache, counters, queues and rankings, for redis-cli --pipe."""
import random
import sys

DICE = random.Random(sys.argv[1])
COMMANDS = """\
SET page:{user} <p>{item}-{score}</p> EX 9000
GET page:{user}
MGET page:{user} page:{item} page:{score}
INCRBY visits:{item} {score}
HSET user:{user} item{group} {item} seen {score}
HGETALL user:{user}
LPUSH queue:{group} job{item}
LTRIM queue:{group} 0 300
LRANGE queue:{group} 0 20
SADD likes:{group} {item}
SINTERCARD 2 likes:{group} likes:0 LIMIT 10
ZINCRBY ranking:{group} {score} user{user}
ZREVRANGE ranking:{group} 0 9 WITHSCORES
ZRANK ranking:{group} user{user}
PFADD visitors:{group} {user}
SETBIT active:{group} {user} 1
GEOADD places:{group} {group}.{item} 48.{score} shop{item}""".splitlines()

for _ in range(700000):
    words = DICE.choice(COMMANDS).format(
        user=int(50000 * DICE.random() ** 3), item=DICE.randrange(3000), score=DICE.randrange(100),
        group=DICE.randrange(40)).split()
    sys.stdout.write(f"*{len(words)}\r\n" + "".join(f"${len(w)}\r\n{w}\r\n" for w in words))
