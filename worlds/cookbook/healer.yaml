# yaml-language-server: $schema=../world.schema.json
name: Behind the tank
description: A healer keeps the tank between itself and the enemy, and comes out only as far as healing needs.
time_limit: 90
rules: {friendly_fire: false}
brains:
  shy_healer:
    places:
      lee:
        from: [{ring: {around: tank, radius: 3.5, count: 16}}]
        considerations:
          screened_by: {of: tank, output: [0.05, 1]}
          nearest_enemy: {range: [0, 8], output: [0.3, 1]}
    options:
      heal: {weight: 2, gates: {target_health: {max: 75%}, nearest_enemy: {min: 3}}}
      hide: {action: go, place: lee, face: target}
      wait: {weight: 0.1}
creatures:
  tank: {extends: soldier, health: 260, bravery: 1}
  medic: {extends: healer, speed: 4.2, vision: {radius: 25, angle: 360}, brain: shy_healer}
teams:
  party:
    spawn: [{creature: tank, at: [14, 15], facing: 0}, {creature: medic, at: [15, 11], scatter: 1, facing: 0}]
  orcs: {spawn: [{creature: berserker, at: [28, 13], scatter: 3, facing: 180, brain: charger}]}
tests:
  - name: the healer heals, and is hardly touched
    runs: 20
    set: {creatures.berserker: {extends: berserker, health: 400}, time_limit: 12}
    expect:
      damage_taken: {medic: {max: 5}}
      attacks: {staff: {mend: {min: 1}}}
    events: [{always: {type: decision, unit: medic, option: hide}}]
