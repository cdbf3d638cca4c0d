# What the scenarios share. Each test gives `a` and `b` their units.
time_limit: 15
arena: {size: [40, 30]}
creatures:
  fencer: {radius: 0.45, weight: 2, bravery: 1, weapons: [sword]}
  bowman: {extends: archer, bravery: 1}
  gunner: {extends: rifleman, bravery: 1}
  post: {health: 1000, weight: 100, brain: idle}
  mark: {health: 30, weight: 100, brain: idle}
teams:
  a: {spawn: [{creature: post, at: [1, 1]}]}
  b: {spawn: [{creature: post, at: [39, 29]}]}
