# Made by the soak. On seed 56654, a unit takes a form that is wider than the arena.
name: "Soak 56654"
time_limit: 4.133333333333334
rules:
  tick_rate: 30
  max_attackers: 2
  backward_speed: 0.21
  rebound: 0.21
  stun_falloff: 0.62
  spread_falloff_from: 6.29
  suppression_radius: 0.9
  posture_time: 0.21
  plate_swap_time: 0.3
  spare_plate_slowdown: 0.08
  escape_time: 0.96
arena:
  size: [1.0,1.0]
  obstacles: []
  pits: []
  concealment: [{"at":[0.44,1.0],"size":[0.64,2.62],"level":"heavy"}]
  loot: []
statuses:
  curse0: {"duration":1.07,"stacking":"extend","max_stacks":2,"damage":22.83,"type":"physical","speed":1.75,"damage_taken":0.99}
  curse1: {"duration":0.001,"stacking":"extend","max_stacks":1,"type":"physical","interval":0.19,"speed":1.08}
silhouettes:
  odd: {"upper_torso":{"at":[0.08,1.31],"size":[1.33,0.51],"multiplier":0.0,"structures":{"organ":{"bleed":1.25,"speed":0.26,"spread":2.24,"vision":0.47,"disarm":false}}},"head":{"at":[0.2,1.41],"size":[0.36,10000.0],"multiplier":1.24,"structures":{"organ":{"bleed":3.85,"speed":0.17,"spread":1.68,"vision":0.69,"disarm":false}}},"eyes":{"at":[-0.2,0.9],"size":[0.63,1.45],"multiplier":1.66,"structures":{"organ":{"bleed":3.53,"speed":0.89,"spread":2.63,"vision":0.2,"disarm":false}}}}
weapons:
  weapon0: {"droppable":true,"attacks":{"sweep0":{"shape":{"rect":{"length":4.78,"width":1.35}},"active":0.15,"windup":0.37,"recovery":0.22,"damage":22.14,"cost":{"charges":1,"stamina":0.0,"health":3.74},"type":"physical","tumble":0.13,"penetration":0.001,"crit":{"multiplier":0.0,"flank_bonus":0.19,"flank_angle":37.5,"inner_radius":0.56},"parryable":true},"shot0":{"shot":{"spread":0.71,"range":0.001,"spread_factor":0.0,"interval":0.19,"speed":23.56,"suppression":0.37},"windup":0.37,"recovery":0.26,"damage":17.15,"type":"poison","tumble":0.2,"penetration":102.24,"wound_chance":0.2,"parryable":true},"extra0":{"affects":"self","effects":[{"drain":0.87,"resource":"mana","on":"self","below_health":0.08},{"disarm":true,"on":"self"}]}},"parry":{"window":0.48,"stagger":0.41,"recovery":0.1},"guard":{"angle":308.14,"stamina":1.55,"speed":0.55}}
  weapon1: {"droppable":true,"attacks":{"sweep1":{"shape":{"hitbox":{"vertices":[{"at":[2.26,0.0],"magnitude":1.1,"direction":-95.89,"radial":0.86},{"at":[1.06,1.44],"damage":2.22,"magnitude":7.35,"direction":-117.37,"radial":0.47},{"at":[0.2,0.0],"direction":-121.63,"radial":0.93},{"at":[1.06,-0.62],"magnitude":3.51,"radial":0.87}],"centre":[-0.64,0.36]}},"active":0.03,"lunge":2.81,"windup":0.42,"recovery":0.0,"damage":0.001,"cooldown":0.21,"type":"physical","knockback":2.13,"tumble":0.59,"crit":{"chance":1.0,"flank_bonus":0.05,"chain":2,"inner_radius":0.001},"effects":[{"status":"curse0","stacks":1,"on":"opponent"},{"pull":2.87,"on":"self"}],"mobility":0.44,"noise":0.61},"shot1":{"shot":{"spread":11.47,"range":7.74},"windup":0.04,"recovery":0.29,"damage":5.26,"cooldown":0.0,"cost":{"charges":1,"stamina":9.05,"mana":26.42},"crit":{"multiplier":1.23,"flank_bonus":0.66,"chain":3},"region":"left_thigh","mobility":0.16},"extra1":{"affects":"allies","shape":{"circle":{"radius":1.65}},"effects":[{"armour":6.24,"duration":10000.0,"on":"opponent"},{"drain":40.17,"resource":"mana","on":"opponent"},{"damage":5.73,"type":"fire","on":"opponent"}]}},"guard":{"angle":333.85,"stamina":0.52,"speed":0.71}}
creatures:
  creature0: {"weapons":["weapon0"],"weight":3.36,"speed":4.81,"guard":{"angle":64.42,"stamina":100.0,"speed":0.63},"health":0.001,"energy":{"start":79.17,"switch_cost":36.11},"forms":{"first":{},"second":{"weapons":["weapon0","knuckles"],"radius":0.54,"height":2.7,"weight":3.76,"silhouette":"beast"}},"kind":"folk","regen":{"health":7.12,"stamina":12.68},"vision":[{"radius":10.87,"angle":252.66,"offset":-113.74},{"radius":16.22,"angle":336.94,"offset":-32.93}],"resistances":{"physical":-0.32},"peaceful":true}
  creature1: {"weapons":["weapon1","smoke_grenade"],"turn_rate":0.0,"silhouette":"humanoid","parry":{"window":0.24,"recovery":0.1},"health":21.6,"energy":{"start":68.04,"switch_cost":18.19},"forms":{"first":{},"second":{"weapons":["weapon1","kick"],"height":0.88,"silhouette":"beast"}},"mana":39.86,"perception":1.68,"spare_plates":2,"resistances":{"fire":-0.9},"dash":{"distance":2.43,"speed":3.63,"cooldown":1.14}}
teams:
  team0: {"spawn":[{"creature":"creature0","name":"unit0_0","at":[0.38,0.3],"scatter":0.08,"health_share":0.3},{"creature":"creature0","name":"unit0_1","at":[0.4,0.48],"count":1,"script":[{"parry":true,"time":1.12},{"overwatch":"shot0","at":[0.0,0.71],"time":1.43},{"form":"second","time":2.65},{"pick_up":true,"time":0.89},{"pick_up":true,"time":0.49},{"posture":"standing","time":0.61},{"swap_plate":true,"time":2.05},{"attack":"shot0","target":"unit1_0","time":0.96},{"walk":53.85,"time":1.62},{"attack":"shot0","target":"unit1_0","time":0.84},{"attack":"sweep0","target":"unit1_0","time":1.68},{"attack":"sweep0","time":2.2}]}]}
  team1: {"spawn":[{"creature":"creature1","name":"unit1_0","at":[0.15,0.08],"script":[{"attack":"shot1","target":"unit0_0","time":1.14},{"dash":113.83,"time":2.91},{"stop":true,"time":0.92},{"pick_up":true,"time":0.63},{"swap_plate":true,"time":0.56},{"attack":"extra1","target":"unit0_0","time":0.25},{"move_to":[0.72,0.8],"time":1.73},{"posture":"crouching","time":1.13},{"guard":false,"time":0.17},{"attack":"sweep1","target":"unit0_0","time":2.45},{"face":[0.27,0.81],"time":1.87}],"scatter":1.22,"facing":33.17}]}
