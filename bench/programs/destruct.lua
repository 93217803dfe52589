local function cut(deck, count)
  for _ = 2, count do deck = deck[2] end
  local lower = deck[2]
  deck[2] = false
  return lower
end

local function turn_over(deck)
  local done = false
  while deck do
    local others = deck[2]
    deck[2] = done
    done = deck
    deck = others
  end
  return done
end

local function riffle(left, right)
  while right do
    local others = left[2]
    left[1] = (left[1] + right[1]) % 1009
    left[2] = right
    left = right
    right = others
  end
end

local deck = false
for card = 1000, 1, -1 do deck = {card, deck} end

for _ = 1, 8000 do riffle(deck, turn_over(cut(deck, 500))) end

local total = 0
while deck do
  total = total + deck[1]
  deck = deck[2]
end
print(total)
