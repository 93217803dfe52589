def height(tree):
    return 0 if tree is None else 1 + max(height(tree.left), height(tree.right))
