jobs:
  - dir: modules/net
    vars:
      size: 3
  - dir: elsewhere
    vars:
      size: 4 # tfmigrate-unrelated
