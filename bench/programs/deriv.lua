local function derive(formula)
  if type(formula) ~= "table" then return formula == "x" and 1 or 0 end
  local operator, u, v = formula[1], formula[2], formula[3]
  if operator == "+" or operator == "-" then return {operator, derive(u), (derive(v))} end
  if operator == "*" then return {"+", {"*", derive(u), v}, {"*", u, (derive(v))}} end
  return {"/", {"-", {"*", derive(u), v}, {"*", u, (derive(v))}}, {"*", v, v}}
end

local function size(formula)
  if type(formula) ~= "table" then return 1 end
  return 1 + size(formula[2]) + size(formula[3])
end

local sample = {"+", {"*", 3, {"*", "x", "x"}}, {"-", {"/", {"*", "a", "x"}, {"+", "x", 1}}, {"*", "b", "x"}}}

local result = sample
for _ = 1, 15000 do result = derive(derive(sample)) end
print(size(result))
