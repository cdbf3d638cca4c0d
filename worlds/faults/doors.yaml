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
  - name: so does each of a crowd
    runs: 10
    set:
      time_limit: 30
      teams.porters.spawn.0.count: 6
      creatures.mark.health: 400
      creatures.mark.weight: 100              # it stays put, and sees only those who are through the door
      creatures.mark.vision: {radius: 5, angle: 360}
    expect:
      stuck_share: {max: 0.02}
    events:
      - {always: {type: spotted, unit: mark, target: porter-1}, within: 15}
      - {always: {type: spotted, unit: mark, target: porter-2}, within: 15}
      - {always: {type: spotted, unit: mark, target: porter-3}, within: 15}
      - {always: {type: spotted, unit: mark, target: porter-4}, within: 15}
      - {always: {type: spotted, unit: mark, target: porter-5}, within: 15}
      - {always: {type: spotted, unit: mark, target: porter-6}, within: 15}
      - always: {type: death, unit: mark}
