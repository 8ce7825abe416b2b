// The measured workload of MuJS: a scheduler, a word index, dynamic programming and templates.
var state = 5;
function roll(sides) {
  state = (state * 69621) % 2147483647;
  return state % sides;
}

function Heap(before) {
  this.items = [];
  this.before = before;
}
Heap.prototype.add = function (item) {
  var items = this.items, at = items.length;
  for (; at && this.before(item, items[(at - 1) >> 1]); at = (at - 1) >> 1)
    items[at] = items[(at - 1) >> 1];
  items[at] = item;
};
Heap.prototype.take = function () {
  var items = this.items, first = items[0], last = items.pop(), at = 0, child;
  while ((child = 2 * at + 1) < items.length) {
    if (child + 1 < items.length && this.before(items[child + 1], items[child])) child++;
    if (!this.before(items[child], last)) break;
    items[at] = items[child];
    at = child;
  }
  if (items.length) items[at] = last;
  return first;
};

function simulate(events) {
  var heap = new Heap(function (a, b) { return a.time < b.time; }), busy = 0, event;
  for (var i = 0; i < 50; i++) heap.add({ time: roll(100), kind: "arrive" });
  while (events--) {
    event = heap.take();
    switch (event.kind) {
    case "arrive": heap.add({ time: event.time + Math.sqrt(roll(400)), kind: "leave" }); busy++; break;
    default: heap.add({ time: event.time + roll(30), kind: "arrive" }); busy--;
    }
  }
  return busy + "@" + event.time.toFixed(3);
}

function word() {
  for (var text = "", left = 2 + roll(7); left; left--) text += String.fromCharCode(97 + roll(9));
  return text;
}

function editDistance(a, b) {
  var row = [];
  for (var j = 0; j <= b.length; j++) row[j] = j;
  for (var i = 1; i <= a.length; i++) {
    var diagonal = row[0]++;
    for (j = 1; j <= b.length; j++) {
      var best = Math.min(row[j] + 1, row[j - 1] + 1, diagonal + (a.charAt(i - 1) != b.charAt(j - 1)));
      diagonal = row[j];
      row[j] = best;
    }
  }
  return row[b.length];
}

function fill(template, values) {
  return template.replace(/\{(\w+)(?::(\d+))?\}/g, function (all, name, digits) {
    if (!(name in values)) throw new ReferenceError(name);
    return digits ? values[name].toPrecision(+digits) : values[name];
  });
}

report(simulate(1200));
var words = [], index = {};
while (words.length < 500) words.push(word());
words.forEach(function (each, at) { (index[each.substring(0, 2)] = index[each.substring(0, 2)] || []).push(at); });
report(JSON.stringify(JSON.parse(JSON.stringify(index)), null, 2));
report(words.slice().sort().reverse().join(" ").split(/[aei] /).length);
report(words.slice(1, 150).map(function (each, at) { return editDistance(each, words[at]); }));
for (var i = 0; i < 300; i++)
  try {
    report(fill(i % 7 ? "Dear {name}, you owe {sum:5}." : "{other}", { name: words[i], sum: i / 7 }));
    report(new Function("x", "var y = x * " + i + "; return y > 500 ? [y, 'big'] : { y: y }.y;")(i));
  } catch (error) {
    report(error);
  }
report(new Date(Date.UTC(1999, 11, 31)).toISOString() + encodeURIComponent(words.join("é ")));
