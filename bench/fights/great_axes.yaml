# Six with wide swings must fell one ogre in a short time, and each is in the others' way.
time_limit: 16
arena: {size: [36, 20]}
creatures:
  axeman: {extends: berserker, health: 80}
  ogre: {extends: ogre, health: 900, poise: 100, bravery: 1, brain: charger}
teams:
  us: {spawn: [{creature: axeman, count: 6, at: [10, 10], scatter: 3, facing: 0}]}
  them: {spawn: [{creature: ogre, at: [24, 10], scatter: 0.5, facing: 180}]}
