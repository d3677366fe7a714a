# Holds the `moved` block.
