# A shapeshifter against a mob, which its mist can strike all at once.
rules: {friendly_fire: false}
creatures:
  shapeshifter: {extends: shapeshifter, bravery: 1}
teams:
  us: {spawn: [{creature: shapeshifter}]}
  them: {spawn: [{creature: thug, count: 6, brain: charger}]}
