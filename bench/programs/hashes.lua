local function next_seed(seed) return seed * 16807 % 2147483647 end

local names = {}
for i = 0, 4999 do names[i + 1] = "name" .. i end

local function tally(draws)
  local counts, seed = {}, 1
  for _ = 1, draws do
    local name = names[seed % 5000 + 1]
    counts[name] = (counts[name] or 0) + 1
    seed = next_seed(seed)
  end
  return counts.name7 or 0
end

local function toggle(draws)
  local present, seed, count = {}, 1, 0
  for _ = 1, draws do
    -- Negative, or gopher-lua would grow an array up to the largest key.
    local key = -1009 * (1 + seed % 100000)
    if present[key] then present[key] = nil else present[key] = true end
    seed = next_seed(seed)
  end
  for _ in pairs(present) do count = count + 1 end
  return count
end

print(tally(2000000) + toggle(2000000))
