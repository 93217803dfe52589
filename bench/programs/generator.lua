local function tree(depth, label)
  if depth == 0 then return label end
  return {tree(depth - 1, 2 * label), (tree(depth - 1, 2 * label + 1))}
end

local function leaf_generator(root)
  local function walk(node)
    if type(node) == "table" then
      walk(node[1])
      walk(node[2])
    else
      coroutine.yield(node)
    end
  end
  return coroutine.wrap(function() walk(root) end)
end

local function sum_leaves(root)
  local total = 0
  for leaf in leaf_generator(root) do total = total + leaf end
  return total
end

local sample, total = tree(14, 1), 0
for _ = 1, 80 do total = total + sum_leaves(sample) end
print(total)
