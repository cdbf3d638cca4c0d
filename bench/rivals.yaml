# The opponents that `skirmish bench brains` measures `fighter` against. They never change, so that its figures can be
# compared from release to release. The arena and creatures are those of `ambush`, with nobody running away.
include: ambush

creatures:
  guard: {bravery: 1}
  archer: {bravery: 1}
  raider: {bravery: 1}
  warg: {bravery: 1}
  spearman: {extends: guard, weapons: [spear]}

brains:
  # `charger` with three habits of a good duellist, and no teamwork at all.
  veteran:
    extends: charger
    options:
      attack: {choose: best, anticipate: true, spare_allies: true}
      dodge: {weight: 3, gates: {impact_in: {max: 0.4}, can_preempt: {max: 0}}}

  # `fighter` as it was first released.
  first_fighter:
    targets:
      near: {input: reach_time, points: [[0, 1], [0.5, 0.6], [1.5, 0.3], [5, 0.1], [30, 0.02]]}
      fresh: {input: staleness, points: [[0, 1], [0.3, 0.5], [10, 0.1]]}
      keep_target: {input: is_current, output: [0.75, 1]}
      weak: {input: kill_time, points: [[0, 1], [1, 0.9], [3, 0.55], [6, 0.35], [30, 0.15]]}
      in_front: {input: turn_time, range: [0, 2], output: [1, 0.2]}
      close: {input: distance, range: [0, 30], output: [1, 0.4]}
      not_crowded: {input: engaged, points: [[1, 1], [2, 0.5], [4, 0.2]]}
      not_doomed: {input: doomed, range: [0.75, 1], output: [1, 0.2]}
      dangerous: {input: threat, points: [[0, 0.5], [1, 0.8], [3, 1]]}
      still_fighting: {input: target_running, output: [1, 0.4]}
      called_out: {output: [0.5, 1]}

    options:
      # Meeting a blow.
      parry:
        weight: 3
        gates:
          impact_in: {max: 0.3}
      await_blow:
        action: parry
        weight: 2.8
        gates:
          impact_in: {max: 0.7}
          can_preempt: {max: 0}
      guard:
        weight: 2.7
        gates:
          impact_in: {max: 0.6}
          can_preempt: {max: 0}
      dodge:
        weight: 2.6
        gates:
          impact_in: {max: 0.4}
          can_preempt: {max: 0}

      # Leaving the fight.
      disengage:
        weight: 2.4
        gates:
          bravery: {max: 0.999}
          enemies: {min: 1}
          fear: {min: 1}
          cornered: {max: 0}
        considerations:
          fear: {curve: logistic, range: [1, 2], steepness: 8}
          health: {range: [0.2, 0.8], output: [1, 0]}
      keep_running:
        action: disengage
        weight: 2.2
        gates:
          routed: {min: 1}
          cornered: {max: 0}
      flee_unarmed:
        action: disengage
        weight: 0.9
        gates:
          armed: {max: 0}
          bravery: {max: 0.999}
          since_hurt: {max: 5}

      # Looking after itself and others.
      heal:
        weight: 2
        gates:
          target_health: {max: 0.8}
        considerations:
          need: {input: target_health, range: [0.3, 0.8], output: [1, 0.4]}
          distance: {range: [5, 25], output: [1, 0.5]}
      switch_form:
        weight: 1.9
        gates:
          band: {max: 0}                      # sooner, and the enemies have moved by the time it strikes
          form_gain: {min: 1.25}
        considerations:
          priority: {}
      call_out:
        weight: 1.8
        gates:
          called_out: {max: 0}
          weak_plate: {min: 0.5}
          allies: {min: 1}
      loot:
        weight: 1.7
        gates:
          in_combat: {min: 1}
          loot_gain: {min: 1.3}
        considerations:
          loot_gain: {range: [1, 4], output: [0.3, 1]}
          loot_distance: {range: [1, 12], output: [1, 0.5]}
          attackers: {range: [0, 2], output: [1, 0.4]}
      swap_plate:
        weight: 1.6
        gates:
          worst_plate: {max: 0.3}
          under_fire: {max: 0}
          nearest_enemy: {min: 8}
      throw_smoke:
        weight: 1.6
        gates:
          target_ranged: {min: 1}
          since_hurt: {max: 2}
          distance: {min: 7}
          reach_time: {min: 0.5}              # smoke blinds both ways, so only when it cannot shoot back
      brace:
        weight: 1.5
        gates:
          attackers: {min: 1}
        considerations:
          incoming: {range: [0, 0.2], output: [0.5, 1]}
      play_for_time:
        action: brace
        weight: 0.85
        gates:
          can_attack: {max: 0}
          enemies: {min: 1}

      # Pits.
      kick_into_pit:
        action: shove
        weight: 1.8
        gates:
          band: {max: 0}
          pit_pushes: {max: 1}
      drive_to_pit:
        action: shove
        weight: 1.25
        gates:
          band: {max: 1}
          focus: {min: 1}
          attackers: {max: 0}
          contact_time: {min: 0.4}
          pit_pushes: {max: 3}
        considerations:
          priority: {}

      # Shooting.
      kite:
        weight: 1.5
        gates:
          has_shot: {min: 1}
          target_ranged: {max: 0}
          speed_ratio: {min: 1.1}
          shot_margin: {max: 1}
        considerations:
          shot_margin: {range: [0, 1], output: [1, 0.6]}
      take_cover:
        weight: 1.4
        gates:
          target_ranged: {min: 1}
          distance: {min: 7}
          staleness: {max: 1}
          cover: {max: 0.1}
          reach_time: {max: 1}
          cover_time: {max: 0.8}
      go_prone:
        weight: 1.35
        gates:
          target_ranged: {min: 1}
          nearest_enemy: {min: 12}
        considerations:
          priority: {}
      crouch:
        weight: 1.3
        gates:
          target_ranged: {min: 1}
          nearest_enemy: {min: 7}
        considerations:
          priority: {}
      shoot:
        weight: 1.1
        considerations:
          priority: {}
          shot_share: {range: [0.3, 0.55], output: [0.2, 1]}
          hit_chance: {range: [0.05, 0.25], output: [0.25, 1]}
      suppress:
        weight: 0.8
        gates:
          target_ranged: {min: 1}
          staleness: {max: 2}
          allies: {min: 1}
          charges: {min: 0.4}
          hit_chance: {max: 0.2}
        considerations:
          priority: {}
      blind_fire:
        weight: 0.7
        gates:
          visible: {max: 0}
          distance: {max: 20}
          concealment: {min: 2}
          staleness: {max: 3}
          charges: {min: 0.3}
      overwatch:
        weight: 0.68
        gates:
          closing: {min: 1}
          reach_time: {min: 0.01, max: 1.2}
      watch_corner:
        action: overwatch
        weight: 0.55
        gates:
          visible: {max: 0}
          staleness: {min: 0.01, max: 3}
          reach_time: {max: 0}
          distance: {min: 6}
      reposition:
        weight: 0.65
        gates:
          reach_time: {max: 0}
          band: {min: 2}
          hit_chance: {max: 0}
        considerations:
          priority: {}

      # Melee.
      flank:
        weight: 1.2
        gates:
          band: {max: 1}
          engaged: {min: 1}
          faces_me: {max: 0}
          gap: {min: 0.3}
          has_shot: {max: 0}
          flank_gain: {min: 0.08}
        considerations:
          priority: {}
      clear_line:
        action: flank
        weight: 1.18
        gates:
          shooters: {min: 1}
          gap: {max: 3}
          closing: {max: 0.5}
          contact_time: {min: 0.5}
          flank_gain: {min: 0.15}
        considerations:
          priority: {}
      strike:
        weight: 1
        gates:
          gap: {max: 4}
        considerations:
          priority: {}
      find_room:
        action: flank
        weight: 0.7
        gates:
          gap: {max: 2.5}
          can_attack: {min: 1}
          flank_gain: {min: 0.03}
        considerations:
          priority: {}
      make_room:
        action: step_back
        weight: 0.6
        gates:
          gap: {max: 2.5}
          engaged: {min: 1}
          hampered: {min: 1}
        considerations:
          priority: {}
      dash_in:
        weight: 1.05
        gates:
          gap: {min: 1}
          has_shot: {max: 0}
          out_of_reach: {input: evasive, min: 1}
        considerations:
          priority: {}
      step_back:
        weight: 0.6
        gates:
          gap: {max: 2}
          can_attack: {max: 0}
          armed: {min: 1}
      evade:
        action: kite
        weight: 0.6
        gates:
          armed: {max: 0}
        considerations:                       # against `stand_off`, it starts at 2.5 s and stops at 5.7 s
          contact_time: {range: [2, 6], output: [1, 0.7]}
      stand_off:
        action: wait
        weight: 0.5
        gates:
          armed: {max: 0}
          enemies: {min: 1}

      # Getting there.
      wait_for_allies:
        action: hold
        weight: 0.58
        gates:
          gap: {min: 5}
          target_ranged: {max: 0}
          closing: {min: 1}
          lead: {min: 1}
        considerations:
          priority: {}
      approach:
        weight: 0.5
        gates:
          visible: {min: 1}
          armed: {min: 1}
        considerations:
          priority: {}
      search:
        action: approach
        weight: 0.45
        gates:
          visible: {max: 0}
          armed: {min: 1}
        considerations:
          priority: {}
      advance:
        weight: 0.1
        gates:
          in_combat: {min: 1}
          armed: {min: 1}
          enemies: {max: 0}
      wait: {weight: 0.01}
