local function count_triples(limit)
  local count = 0
  for c = 1, limit - 1 do
    for b = 1, c - 1 do
      for a = 1, b - 1 do
        if a * a + b * b == c * c then count = count + 1 end
      end
    end
  end
  return count
end

local function matrix(size)
  local rows = {}
  for row = 0, size - 1 do
    local entries = {}
    for column = 0, size - 1 do entries[column + 1] = (3 * row + column) % 11 end
    rows[row + 1] = entries
  end
  return rows
end

local function sum_of_row_products(rows)
  local total = 0
  for _, one in ipairs(rows) do
    for _, other in ipairs(rows) do
      for i = 1, #one do total = total + one[i] * other[i] end
    end
  end
  return total
end

local function weighted_evens(limit)
  local evens, total = {}, 0
  for n = 0, limit - 1 do
    if n % 2 == 0 then evens[#evens + 1] = n end
  end
  for place, n in ipairs(evens) do total = total + n * (place - 1) end
  return total
end

local total = count_triples(400) + sum_of_row_products(matrix(200))
for limit = 0, 2999 do total = total + weighted_evens(limit) end
print(total)
