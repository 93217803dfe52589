local byte, sub, upper = string.byte, string.sub, string.upper

local function line_of_words(first, count)
  local pieces = {}
  for n = first, first + count - 1 do pieces[#pieces + 1] = "word" .. n * n .. " " end
  return table.concat(pieces)
end

local function words(line)
  local found, start, space = {}, 1, byte(" ")
  for i = 1, #line do
    if byte(line, i) == space then
      found[#found + 1] = sub(line, start, i - 1)
      start = i + 1
    end
  end
  return found
end

local function score(items, total)
  local previous = ""
  for i = 1, #items do
    local word = upper(items[i])
    total = total + tonumber(sub(word, 5)) % 7 + (previous < word and 1 or 0)
    previous = word
  end
  return total
end

local total = 0
for round = 0, 1499 do total = score(words(line_of_words(round, 200)), total) end
print(total)
