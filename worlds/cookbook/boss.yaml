# yaml-language-server: $schema=../world.schema.json
name: A boss with phases
description: An ogre swipes until it is half dead. Then it roars, speeds up, opens with a smash, and its guards join in.
time_limit: 90
rules: {friendly_fire: false}
statuses:
  frenzy: {duration: 1000, speed: 1.4, color: "#e0482f"}
brains:
  chief:
    states:
      lazy: {to: {enraged: {health: {max: 50%}}}}
      enraged: {signal: roar, effects: [{status: frenzy}, {armour: 40, duration: 5}]}
    options:
      opener: {action: use, attack: smash, states: [enraged], once: true, weight: 3}
      smash: {action: use, attack: smash, states: [enraged], cooldown: 5, weight: 2}
      swipe: {action: use, attack: swipe}
  guard:
    extends: fighter
    states: {asleep: {to: {awake: {since_signal: {of: roar, max: 1}}}}, awake: {}}
    options:
      doze: {action: wait, states: [asleep], weight: 10}
creatures: {ogre: {extends: ogre, health: 500}}
teams:
  lair:
    spawn:
      - {creature: ogre, name: chief, at: [26, 15], facing: 180, brain: chief}
      - {creature: thug, count: 2, at: [37, 15], scatter: 1.5, facing: 180, brain: guard}
  heroes: {spawn: [{creature: soldier, count: 3, at: [12, 15], scatter: 2, facing: 0}]}
tests:
  - name: the second phase brings its smash and its guards
    runs: 20
    events:
      - always: {type: state, unit: chief, state: enraged}
      - always: {type: effect, unit: chief, effect: status, detail: frenzy}
      - always: {type: state, unit: thug, state: awake}
  - name: none of that comes before
    runs: 10
    set: {creatures.ogre: {extends: ogre, health: 1e6}, time_limit: 15}
    events: [{never: {type: attack_started, attack: smash}}, {never: {type: signal}}, {never: {type: state, state: awake}}]
