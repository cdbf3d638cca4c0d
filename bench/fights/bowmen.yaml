# Two berserkers must catch four archers.
creatures:
  archer: {extends: archer, bravery: 1}
teams:
  us: {spawn: [{creature: berserker, count: 2}]}
  them: {spawn: [{creature: archer, count: 4, brain: charger}]}
