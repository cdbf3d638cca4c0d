# yaml-language-server: $schema=world.schema.json
name: Cards
description: >-
  Two duellists and a hexer play from shuffled decks against a golem that keeps to its rotation, a
  soldier and a healer. Each card is a list of effects, carried out in order.
time_limit: 120
rules: {friendly_fire: false}

arena:
  size: [28, 20]
  obstacles:
    - {at: [14, 3.5], size: [6, 0.8], height: 1}
    - {at: [14, 16.5], size: [6, 0.8], height: 1}
    - {at: [4, 4], size: [1, 1]}
    - {at: [4, 16], size: [1, 1]}
    - {at: [24, 4], size: [1, 1]}
    - {at: [24, 16], size: [1, 1]}

teams:
  party:
    spawn:
      - {creature: duellist, count: 2, at: [8, 10], scatter: 2, facing: 0}
      - {creature: hexer, at: [4, 10], scatter: 1, facing: 0}
  keepers:
    spawn:
      - {creature: golem, at: [19, 10], facing: 180}
      - {creature: soldier, at: [21, 12], scatter: 1, facing: 180}
      - {creature: healer, at: [24, 9], scatter: 1, facing: 180}

tests:
  - name: the fight ends by itself
    runs: 200
    expect:
      timeout_rate: {max: 0.05}
  - name: a card's later effects see its earlier ones
    runs: 5
    set:
      time_limit: 2
      creatures.duellist.deck.cards: {strike: 0, defend: 0, bash: 1, finisher: 0, wrench: 0}
      weapons.battle_cards.attacks.bash.crit.chance: 0
      teams.party.spawn: [{creature: duellist, at: [10, 10], facing: 0, script: [{attack: bash}]}]
      teams.keepers.spawn: [{creature: golem, at: [12, 10], facing: 180, brain: idle}]
    events:                                   # 10 damage, × 1.5 for `exposed`, × 1.5 for blunt on stone
      - always: {type: effect, effect: damage, amount: 22.5}
      - always: {type: reshuffled, unit: duellist}
  - name: the golem keeps to its rotation
    runs: 5
    set:
      time_limit: 5
      teams.party.spawn: [{creature: duellist, at: [4, 10], brain: idle}]
      teams.keepers.spawn:
        - creature: golem
          at: [19, 10]
          script: [{attack: quake}, {time: 0.1, attack: punch}, {time: 1.3, attack: punch}, {time: 2.5, attack: quake}]
    events:
      - always: {type: refused, unit: golem}
      - {never: {type: attack_started, attack: quake}, within: 2.4}
      - always: {type: attack_started, attack: quake}
  - name: poison does nothing to stone
    runs: 20
    events:
      - never: {type: suffered, unit: golem, status: poison}
