local rules = {
  {{"plus", {"zero"}, "y"}, "y"},
  {{"plus", {"next", "x"}, "y"}, {"next", {"plus", "x", "y"}}},
  {{"times", {"zero"}, "y"}, {"zero"}},
  {{"times", {"next", "x"}, "y"}, {"plus", "y", {"times", "x", "y"}}},
  {{"factorial", {"zero"}}, {"next", {"zero"}}},
  {{"factorial", {"next", "x"}}, {"times", {"next", "x"}, {"factorial", "x"}}},
}

local function match(pattern, term, bindings)
  if type(pattern) == "string" then
    bindings[pattern] = term
    return true
  end
  if pattern[1] ~= term[1] then return false end
  for i = 2, #pattern do
    if not match(pattern[i], term[i], bindings) then return false end
  end
  return true
end

local apply_rules

local function instantiate(template, bindings)
  if type(template) == "string" then return bindings[template] end
  local term = {template[1]}
  for i = 2, #template do term[i] = instantiate(template[i], bindings) end
  return apply_rules(term)
end

function apply_rules(term)
  local bindings = {}
  for i = 1, #rules do
    if match(rules[i][1], term, bindings) then return instantiate(rules[i][2], bindings) end
  end
  return term
end

local function numeral(n)
  if n == 0 then return {"zero"} end
  return {"next", (numeral(n - 1))}
end

local function value(term)
  if term[1] == "zero" then return 0 end
  return 1 + value(term[2])
end

local total = 0
for _ = 1, 2500 do total = total + value(apply_rules({"factorial", (numeral(4))})) end
print(total)
