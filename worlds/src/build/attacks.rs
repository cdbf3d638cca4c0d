//! Weapons, attacks, effects and statuses.

use skirmish_sim::{
    AttackId, CreatureId, DamageTypeId, StatusId, Vec2, WeaponId, Wedge,
    defs::*,
    geometry::{Shape, polygon},
    heading,
};

use super::{At, Builder, arena::concealment};
use crate::{limits, schema::Section};

const DRAW_TIME: f32 = 0.4;
const SWEEP_CRIT_CHANCE: f32 = 0.05;
const SWEEP_FLANK_BONUS: f32 = 0.3;

impl Builder<'_> {
    pub(super) fn status(&mut self, at: &At) {
        let status = Status {
            name: at.name.to_string(),
            duration: self.ticks(&at.get("duration")),
            stacking: at.get("stacking").keyword(&[
                ("refresh", Stacking::Refresh),
                ("stack", Stacking::Stack),
                ("extend", Stacking::Extend),
            ]),
            max_stacks: at.get("max_stacks").whole() as u8,
            damage: at.get("damage").number(),
            damage_type: self.damage_type(&at.get("type")).unwrap_or_default(),
            interval: self.ticks(&at.get("interval")),
            speed: at.get("speed").number(),
            damage_taken: at.get("damage_taken").number(),
            damage_dealt: at.get("damage_dealt").number(),
            heal: at.get("heal").number(),
            invulnerable: at.get("invulnerable").flag(),
            color: at.get("color").color(),
        };
        for (key, factor) in [
            ("speed", status.speed),
            ("damage_taken", status.damage_taken),
            ("damage_dealt", status.damage_dealt),
        ] {
            if factor.powi(status.max_stacks.into()) > limits::STACKED_FACTOR as f32 {
                let message = format!(
                    "{} stacks would multiply `{key}` by over {}",
                    status.max_stacks,
                    limits::STACKED_FACTOR
                );
                at.get(key).error(message, "lower it, or `max_stacks`");
            }
        }
        self.defs.statuses.push(status);
    }

    pub(super) fn weapon(&mut self, at: &At) {
        let id = WeaponId::from_index(self.defs.weapons.len());
        let droppable = at.get("droppable").flag();
        let mut weapon = Weapon {
            name: at.name.to_string(),
            attacks: Vec::new(),
            droppable,
            charges: at.get("charges").count(),
            draw_time: self.defs.rules.ticks(at.get("draw_time").number_or(if droppable {
                DRAW_TIME
            } else {
                0.0
            })),
            parry: self.parry(at.get("parry")),
            guard: guard(at.get("guard")),
        };
        let attacks = at.get("attacks");
        attacks.limit(attacks.entries().count(), limits::ATTACKS, "attacks on this weapon");
        for attack in attacks.entries() {
            attack.limit(self.defs.attacks.len() + 1, limits::NAMES, "attacks");
            if self.defs.attacks.len() < limits::NAMES {
                weapon.attacks.push(AttackId::from_index(self.defs.attacks.len()));
                let attack = self.attack(&attack, id);
                self.defs.attacks.push(attack);
            }
        }
        self.defs.weapons.push(weapon);
    }

    pub(super) fn parry(&self, at: At) -> Option<Parry> {
        at.if_on().map(|at| Parry {
            radius: at.get("radius").number(),
            angle: Wedge::new(at.get("angle").number()),
            window: self.ticks(&at.get("window")),
            perfect: self.ticks(&at.get("perfect")),
            stagger: self.ticks(&at.get("stagger")),
            riposte: self.ticks(&at.get("riposte")),
            recovery: self.ticks(&at.get("recovery")),
        })
    }

    fn attack(&mut self, at: &At, weapon: WeaponId) -> Attack {
        let affects = affects(&at.get("affects"));
        let ((damage, roll), knockback) = (at.get("damage").number_or_dice(), at.get("knockback").number());
        let delivery = self.delivery(at, affects, damage, knockback);
        let is_sweep = matches!(delivery, Delivery::Sweep(Sweep { placed: None, .. }));
        let if_sweep = |number: f32| if is_sweep { number } else { 0.0 };
        let damage_type = self.damage_type(&at.get("type")).unwrap_or_default();
        let (cost, crit, effects, penetration) =
            (at.get("cost"), at.get("crit"), at.get("effects"), at.get("penetration"));
        effects.limit(effects.items().len(), limits::EFFECTS, "effects");
        let taunts = effects.items().any(|effect| effect.get("taunt").exists());
        if matches!(delivery, Delivery::Sweep(Sweep { placed: Some(_), .. })) {
            at.get("parryable").warn_unused("a placed attack can't be parried");
        }
        Attack {
            name: at.name.to_string(),
            weapon,
            windup: self.ticks(&at.get("windup")),
            active: self.ticks(&at.get("active")).max(1),
            recovery: self.ticks(&at.get("recovery")),
            cooldown: self.ticks(&at.get("cooldown")),
            timing: self.exact_times(at, &delivery),
            cost: Cost {
                charges: cost.get("charges").whole(),
                stamina: cost.get("stamina").number(),
                mana: cost.get("mana").number(),
                health: cost.get("health").number(),
            },
            delivery,
            affects,
            damage,
            roll,
            hit_chance: at.get("hit_chance").number(),
            damage_type,
            knockback,
            tumble: self.ticks(&at.get("tumble")),
            penetration: Some(penetration.number_or(damage)).filter(|_| penetration.exists()),
            crit: Crit {
                chance: crit.get("chance").number_or(if_sweep(SWEEP_CRIT_CHANCE)),
                multiplier: crit.get("multiplier").number(),
                flank_bonus: crit.get("flank_bonus").number_or(if_sweep(SWEEP_FLANK_BONUS)),
                front: Wedge::new(2.0 * crit.get("flank_angle").number()),
                chain: crit.get("chain").count(),
                inner_radius: crit.get("inner_radius").number(),
            },
            effects: effects.items().filter_map(|effect| self.effect(&effect, damage_type)).collect(),
            region: self.aimed_region(&at.get("region")),
            wound_chance: at.get("wound_chance").number(),
            mobility: at.get("mobility").number_or(if_sweep(1.0)),
            noise: at.get("noise").number(),
            parryable: at.get("parryable").flag_or(is_sweep && !taunts),
        }
    }

    fn exact_times(&self, at: &At, delivery: &Delivery) -> ExactTimes {
        let rules = &self.defs.rules;
        let span = |key: &'static str| rules.span(at.get(key).number());
        let gap = match delivery {
            Delivery::Sweep(_) => at.get("rehit").optional().unwrap_or(0.0),
            Delivery::Shot(_) => at.get("shot").get("interval").number(),
        };
        ExactTimes {
            windup: span("windup"),
            active: if at.get("active").number() > 0.0 { span("active") } else { rules.instant() },
            recovery: span("recovery"),
            cooldown: span("cooldown"),
            gap: rules.span(gap),
        }
    }

    fn delivery(&self, at: &At, affects: Affects, damage: f32, knockback: f32) -> Delivery {
        let nothing = Area::Shape(Shape::Circle { radius: 0.0 });
        let area = if affects == Affects::Actor {
            ["shape", "shot", "placed"]
                .into_iter()
                .for_each(|key| at.get(key).warn_unused("the attack affects `self`"));
            nothing
        } else {
            match at.choice() {
                Some(shot) if shot.name == "shot" => {
                    for key in ["max_targets", "rehit", "lunge"] {
                        at.get(key).warn_unused("it is for attacks with a `shape`");
                    }
                    if at.get("placed").flag() {
                        at.get("placed")
                            .on_key()
                            .error("a `shot` cannot be placed", "give the attack a `shape` instead");
                    }
                    return Delivery::Shot(self.shot(&shot));
                }
                shape => shape.and_then(|shape| area(&shape, damage, knockback)).unwrap_or(nothing),
            }
        };
        let placed = at.get("placed").if_on().filter(|_| affects != Affects::Actor).map(|placed| Placed {
            range: placed.get("range").number(),
            delay: self.ticks(&placed.get("delay")),
            lasts: self.ticks(&placed.get("lasts")),
            lobbed: placed.get("lobbed").flag(),
        });
        if placed.is_some() {
            at.get("lunge").warn_unused("the attack is `placed`");
        }
        Delivery::Sweep(Sweep {
            area,
            placed,
            max_targets: at.get("max_targets").count(),
            rehit: at.get("rehit").optional().map(|seconds| self.defs.rules.ticks(seconds)),
            lunge: if placed.is_some() { 0.0 } else { at.get("lunge").number() },
        })
    }

    fn shot(&self, at: &At) -> Shot {
        Shot {
            spread: at.get("spread").number(),
            spread_factor: at.get("spread_factor").number(),
            range: at.get("range").number(),
            rounds: at.get("rounds").whole(),
            interval: self.ticks(&at.get("interval")),
            recoil: at.get("recoil").number(),
            pellets: at.get("pellets").whole(),
            speed: at.get("speed").optional(),
            suppression: at.get("suppression").number(),
            smoke: at.get("smoke").if_on().map(|smoke| Smoke {
                radius: smoke.get("radius").number(),
                duration: self.ticks(&smoke.get("duration")),
                level: concealment(&smoke.get("level")),
            }),
        }
    }

    pub(super) fn effect(&mut self, at: &At, attack_type: DamageTypeId) -> Option<Effect> {
        let chosen = at.choice()?;
        for (key, owner) in [
            ("type", "damage"),
            ("duration", "armour"),
            ("resource", "drain"),
            ("stacks", "status"),
            ("count", "summon"),
        ] {
            if chosen.name != owner && at.get(key).exists() {
                let message = format!("`{key}` goes with `{owner}`, not with `{}`", chosen.name);
                at.get(key).on_key().error(message, "remove it");
            }
        }
        let (amount, roll) =
            if ["damage", "heal"].contains(&chosen.name) { chosen.number_or_dice() } else { (0.0, None) };
        let verb = match chosen.name {
            "damage" => {
                Verb::Damage { amount, damage_type: self.damage_type(&at.get("type")).unwrap_or(attack_type) }
            }
            "heal" => Verb::Heal { amount },
            "leech" => Verb::Leech { share: chosen.number() },
            "armour" => Verb::Armour { amount: chosen.number(), duration: self.ticks(&at.get("duration")) },
            "push" => Verb::Push { force: chosen.number() },
            "pull" => Verb::Push { force: -chosen.number() },
            "stun" => Verb::Stun { duration: self.ticks(&chosen) },
            "drain" => Verb::Drain {
                resource: at.get("resource").keyword(&[
                    ("stamina", Resource::Stamina),
                    ("mana", Resource::Mana),
                    ("energy", Resource::Energy),
                ]),
                amount: chosen.number(),
            },
            "disarm" => chosen.flag().then_some(Verb::Disarm)?,
            "status" => Verb::Status {
                status: StatusId(self.id(Section::Statuses, &chosen)?),
                stacks: at.get("stacks").whole() as u8,
            },
            "cleanse" => Verb::Cleanse { status: StatusId(self.id(Section::Statuses, &chosen)?) },
            "taunt" => Verb::Taunt { duration: self.ticks(&chosen) },
            "summon" => Verb::Summon {
                creature: CreatureId(self.id(Section::Creatures, &chosen)?),
                count: at.get("count").whole() as u16,
            },
            other => unreachable!("the schema's effect `{other}` is not built"),
        };
        let on = at.get("on").keyword(&[("opponent", Recipient::Opponent), ("self", Recipient::Actor)]);
        if chosen.name == "leech" && !at.get("on").exists() {
            chosen.on_key().warn("this `leech` heals the victim", "add `on: self`");
        }
        Some(Effect { on, below_health: at.get("below_health").optional(), verb, roll })
    }
}

pub fn affects(at: &At) -> Affects {
    at.keyword(&[
        ("anyone", Affects::Anyone),
        ("enemies", Affects::Enemies),
        ("allies", Affects::Allies),
        ("self", Affects::Actor),
    ])
}

pub fn guard(at: At) -> Option<Guard> {
    at.if_on().map(|at| Guard {
        angle: Wedge::new(at.get("angle").number()),
        stamina: at.get("stamina").number(),
        speed: at.get("speed").number(),
    })
}

fn area(at: &At, damage: f32, knockback: f32) -> Option<Area> {
    let at = at.choice()?;
    let number = |key| at.get(key).number();
    let shape = match at.name {
        "circle" => Shape::Circle { radius: number("radius") },
        "rect" => Shape::Rect { length: number("length"), width: number("width") },
        "sector" => Shape::Sector { radius: number("radius"), angle: Wedge::new(number("angle")) },
        "hitbox" => return hitbox(&at, damage, knockback),
        other => unreachable!("the schema's shape `{other}` is not built"),
    };
    if !shape.has_area() {
        at.warn(
            format!("this {} has no area, and hits nothing", at.name),
            "make each of its sizes more than 0",
        );
    }
    Some(Area::Shape(shape))
}

fn hitbox(at: &At, damage: f32, knockback: f32) -> Option<Area> {
    let (centre, chosen) = (at.get("centre").pair(), at.choice()?);
    let frame = |vertices: &At, centre: Vec2| {
        let vertex = |vertex: At| Vertex {
            at: vertex.get("at").pair(),
            damage: vertex.get("damage").number_or(damage),
            magnitude: vertex.get("magnitude").number_or(knockback),
            direction: heading(vertex.get("direction").number()),
            radial: vertex.get("radial").number(),
        };
        let frame = HitboxFrame { centre, vertices: vertices.items().map(vertex).collect() };
        check_polygon(vertices, &frame.vertices);
        frame
    };
    if chosen.name == "vertices" {
        return Some(Area::Hitbox(vec![frame(&chosen, centre)]));
    }
    if chosen.items().len() == 0 {
        chosen.error("a hitbox needs at least one frame", "add `{vertices: […]}`");
    }
    Some(Area::Hitbox(
        chosen.items().map(|at| frame(&at.get("vertices"), at.get("centre").pair_or(centre))).collect(),
    ))
}

fn check_polygon(at: &At, vertices: &[Vertex]) {
    if !(3..=limits::VERTICES).contains(&vertices.len()) {
        return at.error(
            format!("this hitbox has {} vertices", vertices.len()),
            format!("give 3 to {}", limits::VERTICES),
        );
    }
    let sides: Vec<_> = polygon::sides(vertices.iter().map(|vertex| vertex.at)).collect();
    let crosses_later = |(index, &(a, b)): (usize, &(Vec2, Vec2))| {
        let shares_corner = |c: Vec2, d: Vec2| [c, d].contains(&a) || [c, d].contains(&b);
        sides[index..].iter().any(|&(c, d)| !shares_corner(c, d) && polygon::segments_cross(a, b, c, d))
    };
    if sides.iter().enumerate().any(crosses_later) {
        at.error("the sides of this hitbox cross each other", "list the vertices in order round the outline");
    }
}
