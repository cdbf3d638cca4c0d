# yaml-language-server: $schema=../world.schema.json
name: Doorway
description: Three against twelve, with a door just behind them. They must fall back through it, and hold its far side.
time_limit: 120
rules: {friendly_fire: false}
arena:
  size: [40, 20]
  walls: [[14, 0, 16, 9.4], [14, 10.6, 16, 20]]
weapons:
  blade: {attacks: {cut: {shape: {sector: {radius: 1.8, angle: 60}}, windup: 0.3, recovery: 0.4, damage: 15, max_targets: 1}}}
  teeth: {attacks: {bite: {shape: {sector: {radius: 1.1, angle: 60}}, windup: 0.2, recovery: 0.4, damage: 8, max_targets: 1}}}
creatures:
  keeper: {health: 100, radius: 0.45, poise: 100, bravery: 1, dash: false, vision: {radius: 30, angle: 360}, weapons: [blade]}
  ghoul: {health: 45, radius: 0.45, poise: 100, speed: 3, dash: false, vision: {radius: 30, angle: 360}, hearing: {radius: 60}, weapons: [teeth], brain: charger}
teams:
  us: {spawn: [{creature: keeper, count: 3, at: [18, 10], scatter: 1.5, facing: 0}]}
  them: {spawn: [{creature: ghoul, count: 12, at: [35, 10], scatter: 4, facing: 180}]}
doctor: {expect: [side_advantage, dithering, stuck]}    # the ghouls are chargers, and wedge in the door
tests:
  - name: fighter solves it
    runs: 100
    expect: {win_rate: {us: {min: 80%}}}
  - name: three who hold the door don't lose
    runs: 50
    set:
      creatures.keeper.brain: {options: {strike: {gates: {gap: {max: 0}}}, hold: {weight: 0.1}, wait: {weight: 0.01}}}
      teams.us.spawn:
        - {creature: keeper, at: [12.6, 10], facing: 0}
        - {creature: keeper, at: [13.1, 10.9], facing: 0}
        - {creature: keeper, at: [13.1, 9.1], facing: 0}
    expect: {win_rate: {them: {max: 10%}}}
