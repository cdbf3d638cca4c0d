include: [yard.yaml]
creatures:
  plinker: {health: 1000, speed: 0, bravery: 1, vision: {radius: 40}, weapons: [popgun], brain: charger}
weapons:
  popgun:
    attacks:
      pop: {shot: {spread: 2, range: 40}, windup: 0.5, recovery: 0.5, damage: 2}
tests:
  - name: an archer kites a slower enemy
    runs: 5
    set:
      time_limit: 40
      creatures.thug: {health: 150, speed: 2.5}
      teams.a.spawn: [{creature: bowman, at: [16, 15], facing: 0}]
      teams.b.spawn: [{creature: thug, at: [24, 15], facing: 180}]
    events:
      - always: {type: decision, option: kite}
      - always: {type: death, unit: thug}
      - never: {type: hit, target: bowman}
  - name: under fire it goes behind cover, and shoots from there
    runs: 5
    set:
      arena.obstacles: [{at: [12, 17], size: [0.6, 3], height: 1.1}]
      teams.a.spawn: [{creature: gunner, at: [10, 14], facing: 0}]
      teams.b.spawn: [{creature: plinker, at: [32, 15], facing: 180}]
    expect:
      action_share: {gunner: {take_cover: {min: 0.02, max: 0.2}}}
      hits: {gunner: {min: 2}}
  - name: in the open it lies down at long range
    runs: 3
    set:
      teams.a.spawn: [{creature: gunner, at: [10, 15], facing: 0}]
      teams.b.spawn: [{creature: plinker, at: [32, 15], facing: 180}]
    events: [always: {type: decision, option: go_prone}, always: {type: hit, attacker: gunner}]
  - name: and crouches at shorter
    runs: 3
    set:
      teams.a.spawn: [{creature: gunner, at: [10, 15], facing: 0}]
      teams.b.spawn: [{creature: plinker, at: [19, 15], facing: 180}]
    events: [always: {type: decision, option: crouch}, never: {type: decision, option: go_prone}]
  - name: it aims at what is far
    runs: 3
    set:
      teams.a.spawn: [{creature: gunner, at: [1, 15], facing: 0}]
      teams.b.spawn: [{creature: post, at: [38, 15]}]
    events: [always: {type: hit, attack: aimed}, never: {type: attack_released, attack: snap}]
  - name: fires bursts at what is near and strong
    runs: 3
    set:
      teams.a.spawn: [{creature: gunner, at: [10, 15], facing: 0}]
      teams.b.spawn: [{creature: post, at: [16, 15]}]
    events: [always: {type: hit, attack: burst}, never: {type: attack_released, attack: aimed}]
  - name: and a snap shot at what is near and weak
    runs: 3
    set:
      teams.a.spawn: [{creature: gunner, at: [10, 15], facing: 0}]
      teams.b.spawn: [{creature: mark, at: [15, 15], health_share: 0.5}]
    events: [always: {type: hit, attack: snap}, never: {type: attack_released, attack: burst}]
  - name: it watches the corner that an enemy went behind, and fires as it comes out
    runs: 5
    set:
      time_limit: 4
      arena.obstacles: [{at: [22, 18], size: [1, 4]}]
      creatures.post.speed: 5
      teams.a.spawn: [{creature: gunner, at: [10, 16], facing: 0}]
      teams.b.spawn: [{creature: post, at: [24, 15.5], facing: 90, script: [{move_to: [24, 18]}, {time: 2.2, move_to: [24, 14]}]}]
    events:
      - always: {type: decision, action: overwatch}
      - {always: {type: fired, attacker: gunner, target: post}, within: 3}
  - name: it keeps down the head of an enemy that it can hardly hit
    runs: 3
    set:
      arena.obstacles: [{at: [37, 15], size: [0.6, 6], height: 1.62}]
      teams.a.spawn: [{creature: gunner, at: [2, 15], facing: 0}, {creature: fencer, at: [4, 10], facing: 0}]
      teams.b.spawn: [{creature: plinker, at: [38, 15], facing: 180}]
    events: [always: {type: decision, option: suppress}, always: {type: fired, attacker: gunner}]
  - name: under fire that it cannot return, it throws smoke
    runs: 3
    set:
      teams.a.spawn: [{creature: breacher, at: [5, 15], facing: 0}]
      teams.b.spawn: [{creature: plinker, at: [35, 15], facing: 180}]
    events: [always: {type: smoke, unit: breacher}]
  - name: it fires blind at an enemy that has gone into smoke
    runs: 3
    set:
      arena.concealment: [{at: [25, 17], size: [4, 3], level: heavy}]
      teams.a.spawn: [{creature: gunner, at: [10, 15], facing: 0}]
      teams.b.spawn: [{creature: post, at: [25, 14], facing: 90, script: [{move_to: [25, 16]}]}]
    events: [always: {type: decision, option: blind_fire}, {always: {type: fired, attacker: gunner}, within: 3}]
  - name: it swaps a broken plate once nobody has it in their sights
    runs: 3
    set:
      creatures.gunner: {health: 1000, speed: 0, plates: {chest: {durability: 1}}}
      weapons.rifle.attacks.aimed.shot.spread: 0
      weapons.rifle.attacks.aimed.wound_chance: 0
      teams.a.spawn: [{creature: gunner, name: hit_one, at: [10, 15], facing: 0, script: [{time: 1.5, think: true}]}]
      teams.b.spawn: [{creature: gunner, at: [25, 15], facing: 180, script: [{attack: aimed, target: hit_one}, {time: 4, face: [40, 15]}]}]
    events: [{never: {type: plate_swapped}, within: 4}, always: {type: plate_swapped, unit: hit_one}]
