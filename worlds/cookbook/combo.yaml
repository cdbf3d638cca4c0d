# yaml-language-server: $schema=../world.schema.json
name: Three-hit combo
description: Two quick cuts lead into a heavy finisher, and then the swordsman gives ground before it starts again.
time_limit: 30
arena: {size: [20, 14]}
weapons:
  katana:
    attacks:
      cut: {shape: {sector: {radius: 1.9, angle: 90}}, windup: 0.25, recovery: 0.15, damage: 6}
      return: {shape: {sector: {radius: 1.9, angle: 90}}, windup: 0.15, recovery: 0.15, damage: 8}
      finisher: {shape: {rect: {length: 2.4, width: 0.8}}, windup: 0.45, recovery: 0.6, damage: 22, knockback: 3}
brains:
  swordsman:
    options:
      first: {action: use, attack: cut, cooldown: 3, then: second}
      second: {action: use, attack: return, weight: 0, then: third}
      third: {action: use, attack: finisher, weight: 0}
      step_back: {weight: 0.5}
creatures:
  swordsman: {weapons: [katana], brain: swordsman}
  post: {health: 1000, weight: 3, brain: idle}
teams:
  us: {spawn: [{creature: swordsman, at: [6, 7], scatter: 1, facing: 0}]}
  them: {spawn: [{creature: post, at: [12, 7]}]}
tests:
  - name: every cut is followed by the other two
    runs: 10
    set: {time_limit: 10}
    expect:
      attacks: {katana: {cut: {min: 3, max: 3}, return: {min: 3, max: 3}, finisher: {min: 3, max: 3}}}
  - name: the later blows never come without the first
    runs: 10
    set: {brains.swordsman.options.first.enabled: false}
    events: [{never: {type: attack_started}}]
