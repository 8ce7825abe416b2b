// The second workload of both JavaScript interpreters: a calculator, a maze and a ledger.
var state = 11;
function roll(sides) {
  state = (state * 48271) % 2147483647;
  return state % sides;
}

function formula(depth) {
  if (!depth) return String(1 + roll(99));
  return "(" + formula(depth - 1) + " " + "+-*/".charAt(roll(4)) + " " + formula(roll(depth)) + ")";
}

var operations = {
  "+": function (a, b) { return a + b; },
  "-": function (a, b) { return a - b; },
  "*": function (a, b) { return a * b; },
  "/": function (a, b) {
    if (Math.abs(b) < 3) throw new Error("small divisor " + b);
    return a / b;
  }
};

function calculate(text) {
  var tokens = text.match(/\d+|[^\s\d]/g), next = 0;
  return (function operand() {
    var token = tokens[next++];
    if (token !== "(") return parseInt(token, 10);
    var left = operand(), operation = operations[tokens[next++]], right = operand();
    next++;
    return operation(left, right);
  })();
}

function floodMaze(side) {
  var distance = [], queue = [0], steps = [1, -1, side, -side];
  for (var i = 0; i < side * side; i++) distance.push(i > 3 * side && roll(4) === 0 ? -2 : -1);
  distance[0] = 0;
  for (var head = 0; head < queue.length; head++)
    for (var k = 0; k < 4; k++) {
      var cell = queue[head] + steps[k];
      if (distance[cell] === -1) {
        distance[cell] = distance[queue[head]] + 1;
        queue.push(cell);
      }
    }
  return queue.length ^ (distance[queue.pop()] << 8);
}

function Entry(id) {
  this.account = "account-" + roll(60).toString(16);
  this.amount = roll(100000) / 100;
  this.id = id;
}

function balances(count) {
  var entries = [], totals = {}, lines = [];
  while (count--) entries.push(new Entry(count));
  JSON.parse(JSON.stringify(entries))
    .filter(function (entry) { return entry.id % 5; })
    .sort(function (a, b) { return a.amount - b.amount || a.id - b.id; })
    .forEach(function (entry) { totals[entry.account] = (totals[entry.account] || 0) + entry.amount; });
  for (var name in totals) lines.push(name.slice(8).toUpperCase() + ": " + totals[name].toFixed(2));
  return lines.sort().join("\n");
}

for (var round = 0; round < 150; round++) {
  var text = formula(7);
  try {
    report(calculate(text) === eval(text));
  } catch (error) {
    report(error.message);
  }
}
report(floodMaze(90));
report(balances(1200));
