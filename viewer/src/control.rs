//! Playing one unit with keyboard and mouse. Every input becomes an order, which the battle records.

use egui::{Align2, ComboBox, Context, Key, PointerButton, Pos2, Rect, Vec2, vec2};
use skirmish_ai::Order;
use skirmish_sim::{AttackId, FormId, Posture, RegionId, UnitId, defs::Defs, intent::Aim};
use skirmish_trace::{self as trace, Name};

use crate::{
    panels::widgets,
    scene::{Actor, Scene, words},
    session::Bench,
    state::{Request, State},
    theme,
};

pub const HELP: (&str, &[(&str, &str)]) = (
    "In control of a unit",
    &[
        ("W A S D", "Walk; it faces the pointer"),
        ("Left click", "Attack a unit, or fire blind at a place"),
        ("Right click", "Parry"),
        ("Shift", "Guard, while held"),
        ("1 to 9, Z", "Choose the attack, the region to aim at"),
        ("E  Q  C", "Dash, switch form, change posture"),
        ("G  X  O", "Pick up, swap a plate, overwatch"),
        ("Esc", "Give it back to its brain"),
    ],
);

const DIGITS: [Key; 9] =
    [Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::Num7, Key::Num8, Key::Num9];

pub struct Control {
    pub unit: Name,
    pub aiming: Option<Aiming>,
    /// An index in the attacks that it has now.
    attack: usize,
    region: Option<RegionId>,
    /// The standing orders, as last given.
    walk: Vec2,
    face: Option<Pos2>,
    guard: bool,
}

/// The shot that a click would take.
pub struct Aiming {
    pub shot: trace::Fired,
    pub perceptive: bool,
}

/// Where the pointer is in the arena, and the unit under it.
#[derive(Clone, Copy)]
pub struct Pointing {
    pub place: Pos2,
    pub unit: Option<usize>,
}

fn sim_vector(vector: Vec2) -> skirmish_sim::Vec2 {
    skirmish_sim::Vec2::new(vector.x, vector.y)
}

fn attacks(defs: &Defs, actor: &Actor) -> Vec<AttackId> {
    let carried = actor.condition.iter().flat_map(|condition| &condition.weapons);
    let weapons =
        carried.filter_map(|carried| defs.weapons.iter().find(|weapon| *carried.name == weapon.name));
    weapons.flat_map(|weapon| weapon.attacks.iter().copied()).collect()
}

/// The regions of the units on other teams.
fn regions(defs: &Defs, actor: &Actor) -> Vec<RegionId> {
    let others = defs.spawns.iter().filter(|spawn| defs[spawn.team].name != *actor.team);
    let forms = others.flat_map(|spawn| &defs[spawn.creature].forms);
    let mut regions: Vec<RegionId> =
        forms.flat_map(|form| &defs[form.silhouette].regions).map(|region| region.name).collect();
    regions.sort();
    regions.dedup();
    regions
}

impl Control {
    pub fn new(unit: Name) -> Self {
        Self { unit, aiming: None, attack: 0, region: None, walk: Vec2::ZERO, face: None, guard: false }
    }

    /// Whether a key is the unit's, and not the viewer's.
    pub fn claims(key: Key) -> bool {
        use Key::*;
        matches!(key, W | A | S | D | E | Q | C | G | X | Z | O | Escape) || DIGITS.contains(&key)
    }

    /// Turns this frame's input into orders.
    pub fn steer(
        &mut self,
        ctx: &Context,
        pointing: Option<Pointing>,
        scene: &Scene,
        bench: &Bench,
        state: &mut State,
    ) {
        let Some(actor) = scene.actor(self.unit).filter(|_| !ctx.wants_keyboard_input()) else { return };
        let defs = bench.live.world().compiled().defs();
        let (attacks, mut orders) = (attacks(defs, actor), Vec::new());
        let input = ctx.input(Clone::clone);
        // A tap that is over within one slow frame still counts for that frame.
        let held =
            |key| f32::from(!input.modifiers.command && (input.key_down(key) || input.key_pressed(key)));
        let walk = vec2(held(Key::D) - held(Key::A), held(Key::W) - held(Key::S)).normalized();
        if std::mem::replace(&mut self.walk, walk) != walk {
            orders.push(Order::Walk(sim_vector(walk)));
        }
        let guard =
            input.modifiers.shift && actor.condition.is_some_and(|condition| condition.guard.is_some());
        if std::mem::replace(&mut self.guard, guard) != guard {
            orders.push(Order::Guard(guard));
        }
        self.attack = DIGITS.iter().position(|&digit| input.key_pressed(digit)).unwrap_or(self.attack);
        self.attack = self.attack.min(attacks.len().saturating_sub(1));
        let (attack, aim) =
            (attacks.get(self.attack).copied(), pointing.map_or(actor.ahead(5.0), |it| it.place));
        let target = pointing
            .and_then(|pointing| pointing.unit)
            .filter(|&unit| unit != actor.index && scene.actors[unit].is_alive());
        let (shooter, target) = (UnitId::from_index(actor.index), target.map(UnitId::from_index));
        let at_present = scene.tick >= bench.live.tick();
        self.aiming =
            attack.zip(target).filter(|_| at_present && actor.is_alive()).and_then(|(attack, unit)| {
                let creature = &defs[bench.live.battle().sim().bodies()[actor.index].creature];
                let shot =
                    bench.live.preview_shot(shooter, attack, Aim::Unit { unit, region: self.region })?;
                Some(Aiming { shot, perceptive: creature.perception >= defs.rules.plate_perception })
            });
        if pointing.is_some() {
            if let Some(attack) = attack.filter(|_| input.pointer.button_pressed(PointerButton::Primary)) {
                orders.push(match target {
                    Some(target) => Order::AttackUnit(attack, target, self.region),
                    None => Order::AttackPoint(attack, sim_vector(aim.to_vec2())),
                });
            }
            orders.extend(input.pointer.button_pressed(PointerButton::Secondary).then_some(Order::Parry));
        }
        for (key, _) in crate::keys::pressed(ctx).into_iter().filter(|(_, modifiers)| !modifiers.command) {
            match key {
                Key::Escape => state.ask(Request::Release),
                Key::Z => {
                    self.region = regions(defs, actor).into_iter().find(|&region| Some(region) > self.region)
                }
                Key::E => orders.push(Order::Dash(sim_vector(if walk == Vec2::ZERO {
                    Vec2::angled(actor.facing)
                } else {
                    walk
                }))),
                Key::Q => orders.push(Order::Form(next_form(actor))),
                Key::C => orders.push(Order::Posture(next_posture(actor))),
                Key::G => orders.push(Order::PickUp),
                Key::X => orders.push(Order::SwapPlate),
                Key::O => {
                    orders.extend(attack.map(|attack| Order::Overwatch(attack, sim_vector(aim.to_vec2()))))
                }
                _ => {}
            }
        }
        // Back in the recording, an order replaces what came after. Moving the mouse must not do that.
        if !at_present && !orders.is_empty() {
            orders.splice(0..0, [Order::Walk(sim_vector(walk)), Order::Guard(guard)]);
        }
        let moved = self.face.is_none_or(|face| face.distance(aim) > 0.1);
        if pointing.is_some() && moved && ((at_present && state.playing) || !orders.is_empty()) {
            self.face = Some(aim);
            orders.insert(0, Order::Face(sim_vector(aim.to_vec2())));
        }
        if actor.is_alive() {
            state.requests.extend(orders.into_iter().map(Request::Order));
        }
    }

    /// The bar of attacks at the foot of the arena.
    pub fn show(&mut self, ctx: &Context, arena: Rect, scene: &Scene, bench: &Bench, state: &mut State) {
        let Some(actor) = scene.actor(self.unit) else { return };
        let defs = bench.live.world().compiled().defs();
        widgets::floating(ctx, "control", Align2::CENTER_BOTTOM, arena, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.label(theme::strong(format!("You are {}", self.unit)).color(actor.color));
                for (index, attack) in attacks(defs, actor).into_iter().enumerate() {
                    ui.selectable_value(
                        &mut self.attack,
                        index,
                        format!("{} {}", index + 1, words(&defs[attack].name)),
                    );
                }
                let name = |region: Option<RegionId>| {
                    region.map_or("centre".to_owned(), |region| words(&defs[region]))
                };
                ComboBox::from_id_salt("aim").selected_text(format!("Aim: {}", name(self.region))).show_ui(
                    ui,
                    |ui| {
                        for region in [None].into_iter().chain(regions(defs, actor).into_iter().map(Some)) {
                            ui.selectable_value(&mut self.region, region, name(region));
                        }
                    },
                );
                if ui.button("Release").on_hover_text("Give it back to its brain (Esc)").clicked() {
                    state.ask(Request::Release);
                }
            });
            let refusal = scene.recent(1.5).rev().find_map(|(_, event)| match event.kind {
                trace::EventKind::Refused { unit, reason } if unit == self.unit => Some(reason),
                _ => None,
            });
            ui.label(match refusal {
                _ if !actor.is_alive() => theme::small("It is out of the fight. Scrub back and move to try again."),
                Some(reason) => theme::small(format!("Refused: {reason}")).color(theme::BAD),
                None => theme::small("WASD walk · click attack · right click parry · Shift guard · E dash · Q form · H all keys"),
            });
        });
    }
}

fn next_form(actor: &Actor) -> FormId {
    let forms = &actor.creature.forms;
    FormId::from_index(
        (forms.iter().position(|form| form.name == actor.form.name).unwrap_or(0) + 1) % forms.len(),
    )
}

fn next_posture(actor: &Actor) -> Posture {
    match actor.state.posture {
        trace::Posture::Standing => Posture::Crouching,
        trace::Posture::Crouching => Posture::Prone,
        trace::Posture::Prone => Posture::Standing,
    }
}
