local size = 1024
local abs, cos, sin, floor = math.abs, math.cos, math.sin, math.floor

local function butterflies(re, im, start, half, cosine, sine)
  for i = start + 1, size, 2 * half do
    local j = i + half
    local x, y = re[i] - re[j], im[i] - im[j]
    re[i] = re[i] + re[j]
    im[i] = im[i] + im[j]
    re[j] = x * cosine - y * sine
    im[j] = x * sine + y * cosine
  end
end

local function transform(re, im)
  local half = floor(size / 2)
  while half > 0 do
    for start = 0, half - 1 do
      local angle = -3.141592653589793 * start / half
      butterflies(re, im, start, half, cos(angle), sin(angle))
    end
    half = floor(half / 2)
  end
end

local function spectrum_sum(period)
  local re, im, total = {}, {}, 0.0
  for i = 1, size do
    re[i] = 0.5 + (i - 1) % period
    im[i] = 0.0
  end
  transform(re, im)
  for i = 1, size do total = total + abs(re[i]) end
  return total
end

local total = 0.0
for period = 2, 600 do total = total + spectrum_sum(period) end
print(floor(total))
