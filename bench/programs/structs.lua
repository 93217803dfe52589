local function insert(tree, new)
  if not tree then return {left = false, key = new, right = false} end
  local left, key, right = tree.left, tree.key, tree.right
  if new < key then return {left = insert(left, new), key = key, right = right} end
  if new > key then return {left = left, key = key, right = insert(right, new)} end
  return tree
end

local function to_formula(tree)
  if not tree then return {kind = "variable"} end
  if not tree.left and not tree.right then return {kind = "constant", value = tree.key} end
  local kind = tree.key % 2 == 0 and "sum" or "product"
  return {kind = kind, left = to_formula(tree.left), right = to_formula(tree.right)}
end

local function evaluate(formula, x)
  local kind = formula.kind
  if kind == "constant" then return formula.value end
  if kind == "variable" then return x end
  if kind == "sum" then return evaluate(formula.left, x) + evaluate(formula.right, x) end
  return evaluate(formula.left, x) * evaluate(formula.right, x) % 10007
end

local function random_tree(size, seed)
  local tree = false
  for _ = 1, size do
    tree = insert(tree, seed % 10007)
    seed = seed * 16807 % 2147483647
  end
  return tree
end

local total = 0
for seed = 1, 80 do
  local formula = to_formula(random_tree(1000, seed))
  for x = 0, 29 do total = total + evaluate(formula, x) end
end
print(total)
