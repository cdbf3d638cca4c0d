# yaml-language-server: $schema=../world.schema.json
# To see the fault:
#   --set brains.fighter.options.press.enabled=false
#   --set brains.fighter.options.pull_blow.gates.in_vain.max=9999
name: Feints
description: >-
  An ogre that can't move has the longer reach, and a corner leaves no way round it. The guard in front
  slips every swing, so the ogre pulls every blow. One of them must see that this achieves nothing.
arena: {size: [24, 14]}

weapons:
  short_sword: {attacks: {slash: {shape: {sector: {radius: 1.8, angle: 100}}, damage: 14}}}
  club: {attacks: {smash: {shape: {sector: {radius: 2.4, angle: 120}}, windup: 0.6, damage: 30, knockback: 3}}}
creatures:
  guard: {health: 80, bravery: 1, weapons: [short_sword]}
  ogre: {health: 280, radius: 0.8, weight: 5, speed: 0, poise: 50, bravery: 1, weapons: [club]}

teams:
  watch:
    spawn: [{creature: guard, count: 6, at: [18, 7], scatter: 2}]
  ogres:
    spawn: [{creature: ogre, at: [1, 1]}]

tests:
  - name: the ogre lets a blow fall, and six guards bring it down
    runs: 20
    expect:
      win_rate: {watch: {min: 70%}}
      dither_share: {max: 1%}
    events: [{always: {type: death}, within: 60}]
  - name: a guard presses an ogre that feints for ever
    runs: 10
    set:
      teams.watch.spawn.0.count: 1
      creatures.ogre.brain: {extends: fighter, options: {pull_blow: {gates: {in_vain: {max: 9999}}}}}
    events: [{always: {type: death}, within: 60}]
