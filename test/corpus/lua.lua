-- Two workloads with no code in common: calls, tables, strings, coroutines and the compiler.
math.randomseed(training and 2 or 1)
local random = math.random

local function measured()
  local function queens(size, row, columns, left, right)
    if row == size then return 1 end
    local count, free = 0, ~(columns | left | right) & ((1 << size) - 1)
    while free ~= 0 do
      local bit = free & -free
      free = free ~ bit
      count = count + queens(size, row + 1, columns | bit, (left | bit) << 1, (right | bit) >> 1)
    end
    return count
  end
  report(queens(10, 0, 0, 0, 0))

  local Vector = {}
  Vector.__index = Vector
  local function vector(x, y) return setmetatable({ x = x, y = y }, Vector) end
  Vector.__add = function(a, b) return vector(a.x + b.x, a.y + b.y) end
  function Vector:scaled(by) return vector(self.x * by, self.y * by) end
  function Vector:length() return math.sqrt(self.x ^ 2 + self.y ^ 2) end
  local place, speed = vector(1, 0), vector(0, 1.1)
  for _ = 1, 10000 do
    speed = speed + place:scaled(-0.01 / place:length() ^ 3)
    place = place + speed:scaled(0.01)
  end
  report(("%.3f"):format(place:length()))

  local words, counts, distinct = {}, {}, {}
  for i = 1, 12000 do words[i] = string.char(random(97, 104), random(97, 122)):rep(random(3)) end
  local text = table.concat(words, " ")
  for word in text:gmatch("%a+") do counts[word] = (counts[word] or 0) + 1 end
  for word in pairs(counts) do table.insert(distinct, word) end
  table.sort(distinct, function(a, b) return counts[a] > counts[b] or counts[a] == counts[b] and a < b end)
  report(table.concat(distinct))
  report(text:gsub("(%a)(%a+)", function(first, rest) return first:upper() .. rest:reverse() end))

  local function walk(depth, ...)
    if depth == 0 then return coroutine.yield(select("#", ...)) end
    walk(depth - 1, depth, ...)
    walk(depth - 1, ...)
  end
  local total = 0
  for leaf in coroutine.wrap(function() walk(13) end) do total = total + leaf end
  report(total)

  for i = 1, 700 do
    local source = ([[local t = {n = %d, ...}
      for k = 1, 3 do if k %% 2 == 0 and t.n > k then t[k] = t.n // k else t.s = "x" .. k end end
      return function() return assert(t.n %% 4 ~= 0, "multiple") and #t.s + t[1] end]]):format(i)
    local chunk = load(string.dump(load(source, "=chunk")), "=chunk", "b")
    report(select(2, pcall(chunk(i))))
    report(string.unpack("<i4", string.pack("<i4s", i, utf8.char(200 + i))))
  end
end

local function forTraining()
  local Node = { __lt = function(a, b) return a.key < b.key end }
  local function insert(tree, node)
    if not tree then return node end
    local side = node < tree and "left" or "right"
    tree[side] = insert(tree[side], node)
    return tree
  end
  local tree
  for _ = 1, 4000 do tree = insert(tree, setmetatable({ key = random(1e6) }, Node)) end
  local function visit(node)
    if node then visit(node.left); coroutine.yield(node.key); visit(node.right) end
  end
  local rows = {}
  for key in coroutine.wrap(function() visit(tree) end) do
    rows[#rows + 1] = ("%d,item%x,%.2f"):format(key, key % 97, key / 13)
  end
  local sums = {}
  for _, row in ipairs(rows) do
    local name, price = row:match("^%d+,(%w+),([%d.]+)$")
    sums[name] = (sums[name] or 0) + math.floor(tonumber(price))
  end
  local lines = {}
  for name, sum in pairs(sums) do lines[#lines + 1] = name:sub(5) .. "=" .. tostring(sum) end
  table.sort(lines)
  report(table.concat(lines, ";"):gsub("%d%d", "<%0>"))

  local size, grid = 60, {}
  for i = 1, size do
    grid[i] = {}
    for j = 1, size do grid[i][j] = random() end
  end
  for _ = 1, 40 do
    for i = 2, size - 1 do
      local above, row, below = grid[i - 1], grid[i], grid[i + 1]
      for j = 2, size - 1 do row[j] = (above[j] + below[j] + row[j - 1] + row[j + 1]) / 4 end
    end
  end
  report(grid[30][30])

  for i = 1, 1000 do
    local chunk = load("local a, b = ... while a < b do a = a * 2 + " .. i .. " end return a > 900 and a or b.c", "=chunk")
    report(select(2, pcall(chunk, 1, 500)))
  end
end

if training then forTraining() else measured() end
