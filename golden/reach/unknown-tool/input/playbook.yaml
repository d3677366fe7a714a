vars:
  size: large
