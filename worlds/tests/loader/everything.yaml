# Uses nearly every key, each with a value that is not its default.
format: 1
name: Everything
description: All of it.
time_limit: 30
rules:
  tick_rate: 100
  friendly_fire: false
  max_attackers: 3
  rebound: 0.5
  spread_distribution: uniform
  armour: {partial: {damage: 0.3}}
  concealment: {heavy: {sight: 0.2}}
  postures: {prone: {speed: 0.1}}
arena:
  size: [50, 40]
  points: {gate: [10, 20]}
  obstacles: [{at: [25, 5], size: [2, 4], height: 1, protection: 20, durability: 6}]
  walls: [[3, 2, 1, 1]]
  pits: [{at: [25, 35], size: [2, 2]}]
  concealment: [{at: gate, size: [4, 4], level: light}]
  loot: [{weapon: rifle, at: [5, 5]}]
kinds: {orc: {menace: 2}}
statuses:
  rot: {duration: 2, stacking: stack, max_stacks: 3, damage: 1, type: decay, color: "#102030"}
silhouettes:
  blob:
    aim: core
    rim: {at: [0, 1], size: [1, 0.2]}
    core: {at: [0, 0.5], size: [1, 1], multiplier: 2, structures: {sac: {bleed: 1, disarm: true}}}
weapons:
  rifle:
    droppable: true
    charges: 12
    attacks:
      burst:
        shot: {spread: 1, range: 30, rounds: 3, interval: 0.05, recoil: 0.2, pellets: 2, speed: 90}
        cost: {charges: 3}
        damage: 7
        region: head
      smoke: {shot: {smoke: {radius: 2}}}
  claw:
    parry: {window: 0.12}
    guard: true
    attacks:
      rake:
        shape: {hitbox: {vertices: [{at: [0, 0]}, {at: [2, -1], damage: 9, direction: 90}, {at: [2, 1]}]}}
        damage: 4
        knockback: 3
        type: decay
        max_targets: 2
        crit: {flank_angle: 60, chain: 3}
        effects:
          - {damage: 2}
          - {leech: 50%, on: self, below_health: 0.5}
          - {pull: 3}
          - {armour: 5, duration: 2}
          - {drain: 4, resource: mana}
          - {status: rot, stacks: 2}
      mend: {affects: self, effects: [{heal: 10}]}
brains:
  timid:
    candidates: 3
    targets: {distance: {range: [1, 21], output: [1, 0.2]}}
    options:
      strike: {choose: strongest, anticipate: false}
      wait: {enabled: false}
      run:
        action: disengage
        gates: {cornered: {max: 0}}
        considerations:
          hurt: {input: health, curve: logistic, midpoint: 40%}
          health: {points: [[0.2, 1], [0.8, 0]]}
creatures:
  shifter:
    kind: orc
    stamina: 50
    speed: 4
    weapons: [rifle]
    guard: true
    vision: [{radius: 9}, {angle: 30, offset: 180}]
    hearing: false
    dash: false
    resistances: {Decay: -50%}
    plates: {vest: {regions: [upper_torso], sides: [front, side], protection: 12}}
    forms:
      man: {}
      ooze: {speed: 1, silhouette: blob, weapons: [claw], guard: false}
    deck: {cards: {burst: 2, claw.rake: 1}, hand: 2}
    brain: timid
  drone: {weapons: [claw], rotation: [rake, rake, mend], brain: {extends: timid, candidates: 1}}
teams:
  red:
    spawn:
      - {creature: drone, count: 2, at: gate}
      - creature: shifter
        name: boss
        at: [12, 20]
        script:
          - {time: 2, attack: burst, target: drone-3, aim: head}
          - {time: 1, form: ooze}
          - {time: 3, move_to: gate}
  blue: {spawn: [{creature: drone, health_share: 50%, brain: idle}]}
  green: {allies: [red], color: "#0f0", spawn: [{creature: drone, name: pet, count: 2, at: [1, 9]}]}
tests:
  - runs: 10
    max_runs: 20
    seed: 7
    set: {creatures.drone.health: 5}
    expect: {win_rate: {red: {min: 40%, max: 0.6}}}
    events: [{never: {type: hit, attacker: boss, crit: true, damage: {min: 3}, armour: {outcome: partial}}, within: 2}]
doctor: {expect: [stalemate]}
