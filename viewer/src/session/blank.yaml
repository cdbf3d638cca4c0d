name: New encounter

arena:
  size: [30, 20]

teams:
  blue:
    spawn: []
  red:
    spawn: []
