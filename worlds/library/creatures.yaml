# yaml-language-server: $schema=../world.schema.json
# The bestiary. Spawn one by name, or build on it: `veteran: {extends: soldier, health: 140}`.
kinds:
  giant: {menace: 1.5}

creatures:
  # Archetypes.
  soldier:
    kind: human
    radius: 0.45
    weight: 2
    bravery: 0.85
    vision: {radius: 20, angle: 130}
    weapons: [sword, shield, kick]
  skirmisher:
    kind: human
    health: 75
    radius: 0.4
    weight: 1.5
    speed: 4.4
    turn_rate: 480
    reaction: 0.15
    dash: {distance: 4, cooldown: 2}
    vision: {radius: 22, angle: 140}
    weapons: [javelins, spear]
  archer:
    kind: human
    health: 65
    radius: 0.4
    weight: 1.5
    speed: 4
    bravery: 0.5
    vision: {radius: 26, angle: 110}
    weapons: [bow, dagger]
  rifleman:
    kind: human
    radius: 0.4
    weight: 2
    bravery: 0.9
    perception: 2                             # enough to judge an enemy's plates
    vision: {radius: 40, angle: 120}
    hearing: {radius: 10}
    weapons: [rifle, smoke_grenade, dagger]
    plates:
      chest: {regions: [upper_torso], sides: [front], protection: 45, durability: 8}
      back: {regions: [upper_torso], sides: [back], protection: 45, durability: 8}
      flanks: {regions: [upper_torso, abdomen], sides: [side], protection: 28, durability: 5}
      belly: {regions: [abdomen], sides: [front], protection: 28, durability: 5}
      shoulders: {regions: [left_shoulder, right_shoulder], protection: 28, durability: 4}
      helmet: {regions: [head], protection: 28, durability: 3}
    spare_plates: 1
  berserker:
    kind: orc
    health: 130
    weight: 2.5
    speed: 4
    bravery: 1
    poise: 20
    weapons: [greataxe]
    brain:
      extends: fighter
      options:
        dodge: {enabled: false}
        wait_for_allies: {enabled: false}
  pack_hunter:
    kind: beast
    health: 45
    radius: 0.4
    height: 0.9
    silhouette: beast
    speed: 6
    turn_rate: 540
    bravery: 0.55
    vision: {radius: 16, angle: 200}
    hearing: {radius: 22}
    weapons: [jaws]
    brain:
      extends: fighter
      targets:
        not_crowded: {enabled: false}
  coward:
    kind: goblin
    health: 50
    radius: 0.35
    height: 1.3
    speed: 4.6
    bravery: 0.1
    vision: {radius: 18, angle: 160}
    weapons: [dagger]
  healer:
    kind: human
    health: 65
    radius: 0.4
    weight: 1.5
    bravery: 0.6
    regen: {mana: 6}
    vision: {radius: 20, angle: 160}
    weapons: [staff]
  shapeshifter:
    kind: vampire
    weight: 2
    bravery: 1
    vision: {radius: 20, angle: 200}
    energy: {start: 40}
    forms:
      human: {weapons: [sabre], parry: true, color: "#e8d9b5"}
      wolf: {weapons: [fangs], speed: 5.5, height: 0.9, silhouette: beast, color: "#c2453c"}
      mist: {weapons: [vapour], speed: 4, turn_rate: 720, color: "#9fb7e8"}

  # People.
  breacher:
    extends: rifleman
    speed: 4.2
    perception: 1
    spare_plates: 0
    weapons: [shotgun, smoke_grenade, dagger]
  brawler:
    kind: human
    health: 120
    radius: 0.45
    speed: 4
    bravery: 1
    defence: 50
    dash: {cooldown: 5}
    vision: {radius: 20, angle: 200}
    weapons: [knuckles]
  duellist:
    kind: human
    radius: 0.45
    weight: 2
    bravery: 1
    weapons: [battle_cards]
    deck: {cards: {strike: 4, defend: 2, bash: 2, finisher: 1, wrench: 1}, hand: 3}
  hexer:
    kind: human
    health: 70
    radius: 0.4
    weight: 1.5
    bravery: 1
    weapons: [hex_cards]
    deck: {cards: {ember: 2, venom: 2, siphon: 2, gust: 1}, hand: 2}
  villager:
    kind: human
    health: 60
    radius: 0.4
    weight: 1.5
    bravery: 0.5
    peaceful: true
    hearing: {radius: 14}
    weapons: [pitchfork]
  thug:
    kind: orc
    health: 40
    radius: 0.4
    weight: 3
    speed: 3.2
    bravery: 1
    dash: false
    weapons: [cudgel]

  # Monsters.
  ogre:
    kind: giant
    health: 320
    radius: 0.9
    height: 3
    weight: 8
    speed: 2.8
    turn_rate: 150
    bravery: 1
    poise: 30
    dash: false
    weapons: [tree_trunk]
  golem:
    kind: construct
    health: 220
    radius: 0.8
    height: 2.6
    weight: 10
    speed: 2.4
    turn_rate: 180
    bravery: 1
    poise: 40
    dash: false
    hearing: false
    vision: {radius: 20, angle: 200}
    resistances: {piercing: 30%, poison: 100%, bleeding: 100%, blunt: -50%}
    weapons: [stone_fists]
    rotation: [punch, punch, quake]
  hydra:
    kind: beast
    health: 240
    regen: {health: 1}
    radius: 0.9
    height: 2.2
    silhouette: beast
    weight: 7
    speed: 2.6
    turn_rate: 150
    bravery: 1
    poise: 25
    dash: false
    resistances: {poison: 100%, fire: -50%}
    vision:                                   # a cone for each head
      - {radius: 16, angle: 90}
      - {radius: 12, angle: 90, offset: 95}
      - {radius: 12, angle: 90, offset: -95}
    weapons: [heads]
  lurker:                                     # blind: it hunts by ear
    kind: beast
    health: 90
    height: 1.2
    silhouette: beast
    weight: 2
    speed: 4.5
    bravery: 1
    vision: false
    hearing: {radius: 30}
    weapons: [claws]
