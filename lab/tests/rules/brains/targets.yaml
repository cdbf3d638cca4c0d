include: [yard.yaml]
time_limit: 4
tests:
  - name: the nearer of two
    runs: 3
    set:
      teams.a.spawn: [{creature: fencer, at: [10, 15], facing: 0}]
      teams.b.spawn: [{creature: post, name: far, at: [18, 17]}, {creature: post, name: near, at: [15, 13]}]
    events: &near
      - always: {type: hit, target: near}
      - never: {type: hit, target: far}
  - name: the weaker of two, though it is a little further
    runs: 3
    set:
      time_limit: 2
      teams.a.spawn: [{creature: fencer, at: [10, 15], facing: 0}]
      teams.b.spawn:
        - {creature: fencer, name: whole, at: [15, 17], brain: idle}
        - {creature: fencer, name: hurt, at: [15.4, 13], brain: idle, health_share: 0.3}
    events:
      - always: {type: hit, target: hurt}
      - never: {type: hit, target: whole}
  - name: the more dangerous of two, though it is a little further
    runs: 3
    set:
      creatures.armed: {extends: post, weapons: [greataxe]}
      teams.a.spawn: [{creature: fencer, at: [10, 15], facing: 0}]
      teams.b.spawn: [{creature: post, at: [15, 17]}, {creature: armed, at: [15.4, 13]}]
    events:
      - always: {type: hit, target: armed}
      - never: {type: hit, target: post}
  - name: not one that two allies already fight
    runs: 5
    set:
      teams.a.spawn:
        - {creature: fencer, at: [18, 15.5], facing: 45}
        - {creature: fencer, at: [18, 18.5], facing: 315}
        - {creature: fencer, name: third, at: [10, 15], facing: 0}
      teams.b.spawn: [{creature: post, name: busy, at: [19, 17]}, {creature: post, name: free, at: [20, 12]}]
    events:
      - always: {type: hit, attacker: third, target: free}
      - never: {type: hit, attacker: third, target: busy}
