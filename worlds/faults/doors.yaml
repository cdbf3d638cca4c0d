# yaml-language-server: $schema=../world.schema.json
# To see a body held up, narrow the door in the east wall to less than its width:
#   --set arena.obstacles.2.size.1=9.2
name: Doors
description: >-
  The door straight ahead is a little too narrow, and the one beyond it is 4 cm wider than the body. A
  unit must go round the first without trying it, and through the second without snagging.
time_limit: 20
arena:
  size: [30, 18]
  obstacles:
    - {at: [10, 4.26], size: [1, 8.52]}       # a door of 0.96 m at y = 9, and a way round at the top
    - {at: [10, 12.24], size: [1, 5.52]}
    - {at: [20, 4.24], size: [1, 8.48]}       # a door of 1.04 m at y = 9, and no other way
    - {at: [20, 13.76], size: [1, 8.48]}

creatures:
  porter: {radius: 0.5, bravery: 1, dash: false, weapons: [cudgel]}
  mark: {health: 10}

teams:
  porters:
    spawn: [{creature: porter, at: [4, 9], scatter: 2, facing: 0}]
  marks:
    spawn: [{creature: mark, at: [26, 9], facing: 180, brain: idle}]

tests:
  - name: it goes round one door and through the other, at full speed
    runs: 20
    expect:
      stuck_share: {max: 0.001}
    events:                                   # the way is at most 29 m, at 3.5 m/s
      - {always: {type: death, unit: mark}, within: 9}
  - name: so does a crowd
    runs: 10
    set:
      teams.porters.spawn.0.count: 6
      creatures.mark.health: 400
      creatures.mark.weight: 100              # or they drive it against the wall, where only three can reach it
    expect:
      stuck_share: {max: 0.02}
    events:
      - always: {type: death, unit: mark}
