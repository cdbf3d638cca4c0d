//! Playing one unit with keyboard and mouse. Every input becomes an order, which the battle records.

use egui::{Align2, ComboBox, Context, Key, PointerButton, Pos2, Rect, Vec2, vec2};
use skirmish_trace::{self as trace, Name, OrderKind, Posture};

use crate::{
    frame_view::{Actor, FrameView, words},
    session::LiveBattle,
    state::{Request, State},
    theme, widgets,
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
    region: Option<Name>,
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
    pub unit: Option<Name>,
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
        view: &FrameView,
        live: &LiveBattle,
        state: &mut State,
    ) {
        let keys = crate::keys::pressed(ctx).into_iter().filter(|(_, modifiers)| !modifiers.command);
        let keys: Vec<Key> = keys.map(|(key, _)| key).collect();
        state.requests.extend(keys.contains(&Key::Escape).then_some(Request::Release));
        let Some(actor) = view.actor(self.unit).filter(|_| !ctx.wants_keyboard_input()) else { return };
        let (attacks, mut orders) = (live.attacks(actor), Vec::new());
        let input = ctx.input(Clone::clone);
        // A tap that is over within one slow frame still counts for that frame.
        let held =
            |key| f32::from(!input.modifiers.command && (input.key_down(key) || input.key_pressed(key)));
        let walk = vec2(held(Key::D) - held(Key::A), held(Key::W) - held(Key::S)).normalized();
        if std::mem::replace(&mut self.walk, walk) != walk {
            orders.push(OrderKind::Walk { direction: walk.into() });
        }
        let guard =
            input.modifiers.shift && actor.condition.is_some_and(|condition| condition.guard.is_some());
        if std::mem::replace(&mut self.guard, guard) != guard {
            orders.push(OrderKind::Guard { raised: guard });
        }
        self.attack = DIGITS.iter().position(|&digit| input.key_pressed(digit)).unwrap_or(self.attack);
        self.attack = self.attack.min(attacks.len().saturating_sub(1));
        let (attack, aim) =
            (attacks.get(self.attack).copied(), pointing.map_or(actor.ahead(5.0), |it| it.place));
        let target = pointing
            .and_then(|pointing| view.actor(pointing.unit?))
            .filter(|other| other.index != actor.index && other.is_alive());
        let target = target.map(|other| other.state.name);
        let (region, at) = if target.is_some() { (self.region, None) } else { (None, Some(aim.into())) };
        let on_click =
            attack.map(|(weapon, attack)| OrderKind::Attack { weapon, attack, target, region, at });
        let at_present = view.tick >= live.tick();
        self.aiming = on_click.filter(|_| at_present && actor.is_alive()).and_then(|order| {
            Some(Aiming { shot: live.preview_shot(self.unit, order)?, perceptive: live.is_perceptive(actor) })
        });
        if pointing.is_some() {
            orders.extend(on_click.filter(|_| input.pointer.button_pressed(PointerButton::Primary)));
            orders.extend(input.pointer.button_pressed(PointerButton::Secondary).then_some(OrderKind::Parry));
        }
        for key in keys {
            match key {
                Key::Z => self.region = next_region(&live.regions_to_aim_at(actor), self.region),
                Key::E => {
                    let direction = if walk == Vec2::ZERO { Vec2::angled(actor.facing) } else { walk };
                    orders.push(OrderKind::Dash { direction: direction.into() });
                }
                Key::Q => orders.push(OrderKind::Form { form: next_form(actor) }),
                Key::C => orders.push(OrderKind::Posture { posture: next_posture(actor) }),
                Key::G => orders.push(OrderKind::PickUp),
                Key::X => orders.push(OrderKind::SwapPlate),
                Key::O => orders.extend(attack.map(|(weapon, attack)| OrderKind::Overwatch {
                    weapon,
                    attack,
                    at: aim.into(),
                })),
                _ => {}
            }
        }
        // Back in the recording, an order replaces what came after. Moving the mouse must not do that.
        if !at_present && !orders.is_empty() {
            orders.splice(
                0..0,
                [OrderKind::Walk { direction: walk.into() }, OrderKind::Guard { raised: guard }],
            );
        }
        let moved = self.face.is_none_or(|face| face.distance(aim) > 0.1);
        if pointing.is_some() && moved && ((at_present && state.playing) || !orders.is_empty()) {
            self.face = Some(aim);
            orders.insert(0, OrderKind::Face { at: aim.into() });
        }
        if actor.is_alive() {
            state.requests.extend(orders.into_iter().map(Request::Order));
        }
    }

    /// The bar of attacks at the foot of the arena.
    pub fn show(
        &mut self,
        ctx: &Context,
        arena: Rect,
        view: &FrameView,
        live: &LiveBattle,
        state: &mut State,
    ) {
        widgets::floating(ctx, "control", Align2::CENTER_BOTTOM, arena, |ui| {
            let Some(actor) = view.actor(self.unit) else {
                ui.label(format!(
                    "{} is not on the field at this tick. Esc gives it back to its brain.",
                    self.unit
                ));
                return;
            };
            ui.horizontal_wrapped(|ui| {
                ui.label(theme::strong(format!("You are {}", self.unit)).color(actor.color));
                for (index, (_, attack)) in live.attacks(actor).into_iter().enumerate() {
                    ui.selectable_value(&mut self.attack, index, format!("{} {}", index + 1, words(&attack)));
                }
                let name = |region: Option<Name>| region.map_or("centre".to_owned(), |region| words(&region));
                ComboBox::from_id_salt("aim").selected_text(format!("Aim: {}", name(self.region))).show_ui(
                    ui,
                    |ui| {
                        for region in
                            [None].into_iter().chain(live.regions_to_aim_at(actor).into_iter().map(Some))
                        {
                            ui.selectable_value(&mut self.region, region, name(region));
                        }
                    },
                );
                if ui.button("Release").on_hover_text("Give it back to its brain (Esc)").clicked() {
                    state.ask(Request::Release);
                }
            });
            let refusal = view.recent(1.5).rev().find_map(|(_, event)| match event.kind {
                trace::EventKind::Refused { unit, reason } if unit == self.unit => Some(reason),
                _ => None,
            });
            ui.label(match refusal {
                _ if !actor.is_alive() => theme::small("It is out of the fight. Scrub back and move to try again."),
                _ if !state.playing => theme::small("Paused. Orders wait until you play (Space) or step (→).").color(theme::GOLD),
                Some(reason) => theme::small(format!("Refused: {reason}")).color(theme::BAD),
                None => theme::small("WASD walk · click attack · right click parry · Shift guard · E dash · Q form · H all keys"),
            });
        });
    }
}

/// After the last region comes none, which is the centre.
fn next_region(regions: &[Name], now: Option<Name>) -> Option<Name> {
    let next = regions.iter().position(|&region| Some(region) == now).map_or(0, |index| index + 1);
    regions.get(next).copied()
}

fn next_form(actor: &Actor) -> Name {
    let forms = &actor.creature.forms;
    let now = forms.iter().position(|form| form.name == actor.form.name).unwrap_or(0);
    forms[(now + 1) % forms.len()].name
}

fn next_posture(actor: &Actor) -> Posture {
    match actor.state.posture {
        Posture::Standing => Posture::Crouching,
        Posture::Crouching => Posture::Prone,
        Posture::Prone => Posture::Standing,
    }
}
