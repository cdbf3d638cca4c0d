# yaml-language-server: $schema=../world.schema.json
# To see the fault:
#   --set rules.stun_falloff=1
#   --set rules.stun_limit=100
name: Stun lock
description: >-
  Two ogres have a guard against a wall, and each blow stuns for longer than the wait for the next. The
  stuns must wear thin, so that the guard gets to fight.
time_limit: 40
rules: {friendly_fire: false}
arena: {size: [16, 12]}

weapons:
  club:
    attacks:
      bash:
        shape: {sector: {radius: 2.6, angle: 90}}
        windup: 0.15
        recovery: 0.8
        damage: 8
        knockback: 2
        parryable: false
        effects: [{stun: 1.2}]
creatures:
  bully: {extends: ogre, weapons: [club]}
  guard: {extends: soldier, health: 200, bravery: 1, dash: false, weapons: [sword]}

teams:
  watch:
    spawn: [{creature: guard, at: [0.5, 6], facing: 0}]
  ogres:
    spawn:
      - {creature: bully, at: [2.4, 4.8], facing: 150}
      - {creature: bully, at: [2.4, 7.2], facing: 210}

tests:
  - name: the guard is never held for long, and hits back
    runs: 20
    expect:
      longest_helpless: {max: 2.9}
    events:
      - always: {type: stunned, unit: guard}
      - always: {type: hit, attacker: guard}
