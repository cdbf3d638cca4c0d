# yaml-language-server: $schema=../world.schema.json
# To see the fault:
#   --set brains.fighter.options.give_way.enabled=false
name: Throng
description: >-
  Forty guards come through a door at a post that only a few can strike at once. The rest must spread
  out behind them and stand, without shoving each other or blocking the door.
time_limit: 60
arena: {size: [40, 20], walls: [[19, 0, 21, 9.3], [19, 10.7, 21, 20]]}

weapons:
  short_sword: {attacks: {slash: {shape: {sector: {radius: 1.8, angle: 100}}, damage: 14}}}
creatures:
  guard: {health: 80, bravery: 1, weapons: [short_sword]}
  post: {health: 1500, speed: 0, radius: 0.8, weight: 1000, poise: 1000, bravery: 1}

teams:
  crowd:
    spawn: [{creature: guard, count: 40, at: [8, 10], scatter: 6}]
  posts:
    spawn: [{creature: post, at: [35, 10]}]

tests:
  - name: hardly anybody is stuck or dithers
    runs: 5
    expect:
      stuck_share: {max: 1%}
      dither_share: {max: 1%}
    events: [{always: {type: death, unit: post}}]
  - name: nor in the open
    runs: 5
    set: {arena.walls: []}
    expect:
      stuck_share: {max: 1%}
      dither_share: {max: 1%}
