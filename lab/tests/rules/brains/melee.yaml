include: [yard.yaml]
creatures:
  shieldman: {extends: fencer, dash: false, weapons: [cudgel, shield]}
  swinger: {health: 1000, weight: 100, poise: 100, speed: 0, weapons: [greataxe]}
weapons:
  pair:
    attacks:
      heavy: {shape: {sector: {radius: 2, angle: 90}}, damage: 30, type: fire}
      light: {shape: {sector: {radius: 2, angle: 90}}, damage: 15, type: cold}
anchors:
  - &swinger [{creature: swinger, at: [21.7, 15], facing: 180, script: [{attack: cleave}]}]
tests:
  - name: it picks the attack that will really do more
    runs: 3
    set:
      creatures.fencer.weapons: [pair]
      creatures.post.resistances: {fire: 80%}
      teams.a.spawn: [{creature: fencer, at: [18, 15]}]
      teams.b.spawn: [{creature: post, at: [20, 15]}]
    events: [always: {type: hit, attack: light}, never: {type: hit, attack: heavy}]
  - name: or any, if told to
    runs: 3
    set:
      creatures.fencer: {weapons: [pair], brain: {extends: fighter, options: {strike: {choose: random}}}}
      teams.a.spawn: [{creature: fencer, at: [18, 15]}]
      teams.b.spawn: [{creature: post, at: [20, 15]}]
    events: [always: {type: hit, attack: light}, always: {type: hit, attack: heavy}]
  - name: an archer who is caught draws a blade
    runs: 3
    set:
      creatures.bowman: {speed: 2, weapons: [bow, sword]}
      teams.a.spawn: [{creature: bowman, at: [10, 15], facing: 0}]
      teams.b.spawn: [{creature: pack_hunter, at: [19, 15], facing: 180, brain: charger}]
      creatures.pack_hunter.health: 200
    events: [always: {type: fired, attack: loose}, always: {type: wielded, unit: bowman, weapon: sword}]
  - name: an unarmed unit fetches a weapon, and uses it
    runs: 3
    set:
      arena.loot: [{weapon: sword, at: [8, 19]}]
      creatures.fencer.weapons: []
      teams.a.spawn: [{creature: fencer, at: [10, 15]}]
      teams.b.spawn: [{creature: mark, at: [20, 15]}]
    events: [always: {type: picked_up, weapon: sword}, always: {type: death, unit: mark}]
  - name: an armed one leaves a worse weapon lying
    runs: 3
    set:
      arena.loot: [{weapon: pitchfork, at: [12, 15]}]
      teams.a.spawn: [{creature: fencer, at: [10, 15]}]
      teams.b.spawn: [{creature: mark, at: [20, 15]}]
    events: [never: {type: picked_up}]
  - name: it parries a wind-up that it sees, and ripostes
    runs: 10
    set:
      time_limit: 2
      teams.a.spawn: [{creature: fencer, at: [20, 15], facing: 0, script: [{time: 0.2, think: true}]}]
      teams.b.spawn: *swinger
    events:
      - always: {type: parried, unit: fencer}
      - always: {type: hit, attacker: fencer, crit: true}
      - never: {type: hit, target: fencer}
  - name: it guards
    runs: 10
    set:
      time_limit: 2
      teams.a.spawn: [{creature: shieldman, at: [20, 15], facing: 0, script: [{time: 0.2, think: true}]}]
      teams.b.spawn: *swinger
    events: [always: {type: guarded, unit: shieldman, broken: false}, never: {type: hit, target: shieldman}]
  - name: it dodges
    runs: 10
    set:
      time_limit: 2
      creatures.fencer.weapons: [cudgel]
      teams.a.spawn: [{creature: fencer, at: [20, 15], facing: 0, script: [{time: 0.2, think: true}]}]
      teams.b.spawn: *swinger
    events: [always: {type: decision, option: dodge}, never: {type: hit, target: fencer}]
  - name: but not what is quicker than its reactions
    runs: 10
    set:
      time_limit: 2
      creatures.fencer.reaction: 0.6
      teams.a.spawn: [{creature: fencer, at: [20, 15], facing: 0, script: [{time: 0.2, think: true}]}]
      teams.b.spawn: *swinger
    events: [never: {type: parried}, always: {type: hit, target: fencer}]
  - name: a shapeshifter becomes mist in a ring of enemies
    runs: 3
    set:
      teams.a.spawn: [{creature: shapeshifter, at: [20, 15], facing: 0}]
      creatures.shapeshifter.vision.angle: 360
      teams.b.spawn:
        - {creature: post, at: [21.2, 15]}
        - {creature: post, at: [18.8, 15.5]}
        - {creature: post, at: [20, 16.2]}
        - {creature: post, at: [20, 13.8]}
    events: [always: {type: form_changed, form: mist}, always: {type: attack_resolved, attack: engulf, hits: 4}]
  - name: and a wolf before a row of them
    runs: 3
    set:
      teams.a.spawn: [{creature: shapeshifter, at: [20, 15], facing: 0}]
      teams.b.spawn: [{creature: post, at: [22.6, 15]}, {creature: post, at: [23.7, 15]}, {creature: post, at: [24.8, 15]}]
    events: [always: {type: form_changed, form: wolf}, always: {type: hit, crit_reason: chain}]
  - name: it plays the finisher on an enemy that is nearly dead, and only cards that it holds
    runs: 5
    set:
      time_limit: 1
      creatures.duellist.deck: {cards: {strike: 1, defend: 0, bash: 0, finisher: 1, wrench: 0}, hand: 2}
      teams.a.spawn: [{creature: duellist, at: [20, 15], facing: 0}]
      teams.b.spawn: [{creature: post, at: [21.5, 15], health_share: 0.2}]
    events: [{always: {type: hit, attack: finisher}, within: 0.6}, never: {type: refused}]
  - name: a healer mends a hurt ally
    runs: 3
    set:
      teams.a.spawn: [{creature: healer, at: [10, 15], facing: 0}, {creature: post, at: [20, 15], health_share: 0.4}]
    events: [always: {type: effect, effect: heal, unit: post, source: healer}]
  - name: and itself
    runs: 3
    set:
      teams.a.spawn: [{creature: healer, at: [10, 15], facing: 0, health_share: 0.5}]
    events: [always: {type: effect, effect: heal, unit: healer}]
