# A gun lands 180 hits in 40 s, within 5%, at any tick rate.
name: Rate of fire and tick rate
time_limit: 40
arena: {size: [16, 8]}
weapons:
  needler:
    attacks:                                  # one shot in 0.222 s, so 180 in 40 s
      needle: {shot: {spread: 0, range: 12}, windup: 0.074, active: 0.074, recovery: 0.074, damage: 1}
creatures:
  turret: {speed: 0, bravery: 1, weapons: [needler]}
  butt: {health: 100000, brain: idle}
teams:
  guns:
    spawn: [{creature: turret, at: [4, 4], facing: 0}]
  butts:
    spawn: [{creature: butt, at: [10, 4], facing: 180}]
tests:
  - {name: 180 hits at 20 ticks a second, runs: 20, set: {rules.tick_rate: 20}, expect: &count {hits: {turret: {min: 171, max: 189}}}}
  - {name: 180 hits at 60 ticks a second, runs: 20, set: {rules.tick_rate: 60}, expect: *count}
  - {name: 180 hits at 240 ticks a second, runs: 20, set: {rules.tick_rate: 240}, expect: *count}
