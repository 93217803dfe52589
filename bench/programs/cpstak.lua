local function tak(x, y, z, done)
  if y >= x then return done(z) end
  return tak(x - 1, y, z, function(a)
    return tak(y - 1, z, x, function(b)
      return tak(z - 1, x, y, function(c) return tak(a, b, c, done) end)
    end)
  end)
end

print(tak(24, 16, 8, function(result) return result end))
