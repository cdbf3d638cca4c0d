# A priest heals only when somebody is hurt, and casts the buff that halves the damage to its side.
name: Idle priest
time_limit: 20
statuses:
  haste: {duration: 10, speed: 1.5, damage_taken: 0.5}
weapons:
  rites:
    attacks:
      mend: {affects: self, windup: 0.3, effects: [{heal: 20}]}
      haste: {affects: allies, shape: {circle: {radius: 10}}, cooldown: 10, effects: [{status: haste}]}
creatures:
  priest: {bravery: 1, weapons: [rites]}
teams:
  town: {spawn: [{creature: priest, at: [10, 15]}, {creature: soldier, at: [12, 15]}]}
  hill: {spawn: [{creature: ogre, at: [25, 15]}]}
tests:
  - name: it buffs, and does not heal the unhurt
    runs: 30
    expect:
      attacks: {rites: {haste: {min: 0.9}, mend: {max: 8}}}
