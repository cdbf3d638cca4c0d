include: [yard.yaml]
creatures:
  watcher: {speed: 0, bravery: 1, vision: {radius: 10, angle: 90}, hearing: {radius: 12}, weapons: [sword]}
tests:
  - name: each head sees in its own cone, and none behind
    runs: 3
    set:
      teams.a.spawn: [{creature: hydra, at: [20, 15], facing: 0, brain: idle}]
      teams.b.spawn:
        - {creature: post, name: ahead, at: [30, 15]}
        - {creature: post, name: left, at: [20, 23]}
        - {creature: post, name: right, at: [20, 7]}
        - {creature: post, name: behind, at: [14, 15]}
    events:
      - always: {type: spotted, unit: hydra, target: ahead}
      - always: {type: spotted, unit: hydra, target: left}
      - always: {type: spotted, unit: hydra, target: right}
      - never: {type: spotted, unit: hydra, target: behind}
  - name: a blind hunter kills by ear
    runs: 5
    set:
      teams.a.spawn: [{creature: lurker, at: [10, 15], facing: 180}]
      teams.b.spawn: [{creature: thug, at: [18, 15], facing: 180}]
    events:
      - never: {type: spotted, unit: lurker}
      - always: {type: hit, attacker: lurker}
  - name: steps behind it turn a unit round
    runs: 3
    set:
      creatures.fencer.hearing: {radius: 12}
      teams.a.spawn: [{creature: fencer, at: [20, 15], facing: 0, brain: {options: {wait: {}}}}]
      teams.b.spawn: [{creature: post, at: [10, 15], script: [{move_to: [16, 15]}]}]
    events:
      - always: {type: spotted, unit: fencer}
  - name: but not a deaf one
    runs: 3
    set:
      creatures.fencer.hearing: false
      teams.a.spawn: [{creature: fencer, at: [20, 15], facing: 0, brain: {options: {wait: {}}}}]
      teams.b.spawn: [{creature: post, at: [10, 15], script: [{move_to: [16, 15]}]}]
    events:
      - never: {type: spotted, unit: fencer}
  - name: a shot is heard from further than a blow
    runs: 3
    set:
      creatures.fencer.hearing: {radius: 5}
      teams.a.spawn: [{creature: fencer, at: [20, 15], facing: 0, brain: {options: {wait: {}}}}]
      teams.b.spawn:
        - {creature: fencer, name: swordsman, at: [20, 8], facing: 270, script: [{attack: slash}]}
        - {creature: gunner, at: [5, 15], facing: 180, script: [{time: 3, attack: snap}]}
    events:
      - never: {type: spotted, unit: a, target: swordsman}
      - {never: {type: spotted, unit: a}, within: 3}
      - always: {type: spotted, unit: a, target: gunner}
  - name: fog hides what would be seen in clear air
    runs: 3
    set:
      arena.concealment: [{at: [28, 18], size: [4, 4], level: heavy}]
      teams.a.spawn: [{creature: watcher, at: [20, 15], facing: 0, brain: idle}]
      teams.b.spawn: [{creature: post, name: hidden, at: [28, 18]}, {creature: post, name: plain, at: [28, 12]}]
    events:
      - always: {type: spotted, unit: watcher, target: plain}
      - never: {type: spotted, unit: watcher, target: hidden}
  - name: one who was seen stays in sight beyond the radius at which it would be noticed
    runs: 3
    set:
      teams.a.spawn: [{creature: watcher, at: [20, 15], facing: 0}]
      teams.b.spawn:
        - {creature: post, name: leaving, at: [29, 15], script: [{move_to: [31, 15]}]}
        - {creature: post, name: beyond, at: [30.8, 17]}
    events:
      - always: {type: decision, unit: watcher, option: approach, target: leaving}
      - never: {type: decision, unit: watcher, option: search}
      - never: {type: spotted, unit: watcher, target: beyond}
  - name: memory fades
    runs: 3
    set:
      rules.memory: 4
      teams.a.spawn: [{creature: watcher, at: [20, 15], facing: 0}]
      teams.b.spawn: [{creature: post, at: [29, 15], facing: 0, script: [{move_to: [39, 15]}]}]
    events:
      - {always: {type: decision, unit: watcher, option: search}, within: 1.5}
      - {never: {type: decision, unit: watcher, option: advance}, within: 4.5}
      - {always: {type: decision, unit: watcher, option: advance}, within: 5.5}
  - name: it searches where the enemy was last seen, and finds it round the corner
    runs: 5
    set:
      arena.obstacles: [{at: [20, 22], size: [8, 12]}]
      teams.a.spawn: [{creature: fencer, at: [10, 14], facing: 0}]
      teams.b.spawn: [{creature: mark, at: [25, 13], facing: 90, script: [{move_to: [25, 21]}]}]
    events:
      - always: {type: decision, unit: fencer, option: search}
      - {always: {type: death, unit: mark}, within: 10}
