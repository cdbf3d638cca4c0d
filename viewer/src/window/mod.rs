//! The real window. macroquad opens it and egui draws all that is in it.

mod drawn;
mod platform;

use std::{
    env, fs, panic,
    path::{Path, PathBuf},
    sync::atomic::{AtomicBool, Ordering},
    thread,
    time::{Duration, Instant},
};

use egui::Context;
use macroquad::{
    input::utils::{register_input_subscriber, repeat_all_miniquad_input},
    miniquad::{self, EventHandler, KeyMods},
    prelude::*,
};

pub use self::drawn::texts;
use crate::{
    app::Viewer,
    offscreen::Picture,
    sound::{self, Speaker},
    state::Request,
    theme,
};

const FRAME: Duration = Duration::from_micros(16_000);
/// How often a still picture looks for input and for changed files.
const IDLE_FRAME: Duration = Duration::from_millis(70);
/// Frames go on for this long after any input, which is time enough for a tooltip to appear.
const LINGER: Duration = Duration::from_millis(600);
/// And however slow they are, for this many, so that the layout settles.
const LINGER_FRAMES: u32 = 5;
/// Names a file in which the window keeps the text that it shows, as JSON. The window tests read it.
const REPORT_VARIABLE: &str = "SKIRMISH_VIEWER_REPORT";

/// Why no window can be opened, if that is plain before trying.
pub fn why_no_display() -> Option<String> {
    let unset = cfg!(target_os = "linux") && env::var_os("DISPLAY").is_none_or(|name| name.is_empty());
    unset.then(|| "DISPLAY is not set".to_owned())
}

/// Shows the viewer until its window is closed.
pub fn open_window(viewer: Viewer, [width, height]: [u16; 2]) -> Result<(), String> {
    let config = Conf {
        window_title: "Skirmish".to_owned(),
        window_width: width.into(),
        window_height: height.into(),
        high_dpi: true,
        icon: None,
        ..Conf::default()
    };
    // miniquad panics when it finds no X server or no OpenGL. Until the first frame, that is no bug of ours.
    static IS_OPENING: AtomicBool = AtomicBool::new(false);
    IS_OPENING.store(true, Ordering::Relaxed);
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !sound::notice_no_device(panic) && !IS_OPENING.load(Ordering::Relaxed) {
            usual_hook(panic);
        }
    }));
    let ended = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        macroquad::Window::from_config(config, async move {
            IS_OPENING.store(false, Ordering::Relaxed);
            run(viewer).await;
        });
    }));
    match (ended, IS_OPENING.swap(false, Ordering::Relaxed)) {
        (Ok(()), _) => Ok(()),
        (Err(bug), false) => panic::resume_unwind(bug),
        (Err(_), true) => Err(match env::var("DISPLAY") {
            Ok(display) => format!("no window with OpenGL can be opened on display {display}"),
            Err(_) => "no window with OpenGL can be opened".to_owned(),
        }),
    }
}

async fn run(mut viewer: Viewer) {
    egui_macroquad::cfg(|ctx| {
        theme::install(ctx);
        ctx.set_pixels_per_point(miniquad::window::dpi_scale());
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        ctx.options_mut(|options| options.line_scroll_speed = platform::scroll_speed(env::consts::OS));
    });
    // On X11 the size that was asked for is taken as pixels, and the other systems take it as points.
    let (scale, (width, height)) = (miniquad::window::dpi_scale(), miniquad::window::screen_size());
    if cfg!(target_os = "linux") && scale > 1.0 {
        miniquad::window::set_window_size((width * scale) as u32, (height * scale) as u32);
    }
    let mut magnification = 1.0;
    let report = env::var_os(REPORT_VARIABLE).map(PathBuf::from);
    let inputs = register_input_subscriber();
    let mut drops = platform::Drops::default();
    let mut speaker = Speaker::open();
    let (mut stirred_at, mut quiet_frames) = (Instant::now(), 0);
    let mut size = (0.0, 0.0);
    let mut still: Option<Texture2D> = None;
    let mut started = Instant::now();
    prevent_quit();
    while !viewer.wants_to_quit {
        let elapsed = std::mem::replace(&mut started, Instant::now()).elapsed();
        let mut stirred = Stirred(std::mem::replace(&mut size, miniquad::window::screen_size()) != size);
        repeat_all_miniquad_input(&mut stirred, inputs);
        if let Some(path) = drops.take() {
            viewer.state.ask(Request::Open(path));
            stirred.0 = true;
        }
        if is_quit_requested() {
            viewer.state.ask(Request::Quit);
            stirred.0 = true;
        }
        if viewer.advance(elapsed.as_secs_f32()) || stirred.0 {
            (stirred_at, quiet_frames, still) = (started, 0, None);
        }
        if let Some(texture) = &still {
            let dest_size = Some(vec2(screen_width(), screen_height()));
            draw_texture_ex(
                texture,
                0.0,
                0.0,
                WHITE,
                DrawTextureParams { dest_size, flip_y: true, ..Default::default() },
            );
        } else {
            // A screenshot is of the frame after the one that asked for it, in which the menu was still open.
            let is_posing = viewer.state.posing;
            egui_macroquad::ui(|ctx| {
                correct_modifiers(ctx);
                magnify(ctx, &mut magnification);
                viewer.show(ctx);
                if let Some(path) = &report {
                    write_report(ctx, &viewer, path);
                }
            });
            egui_macroquad::draw();
            speaker.play(viewer.take_cues()).await;
            if is_posing {
                viewer.state.posing = false;
                viewer.save_screenshot(&picture_of(&opaque_screen()));
            }
            quiet_frames += 1;
            if quiet_frames > LINGER_FRAMES && started.duration_since(stirred_at) > LINGER {
                let texture = Texture2D::from_image(&opaque_screen());
                texture.set_filter(FilterMode::Nearest);
                still = Some(texture);
            }
        }
        thread::sleep(if still.is_some() { IDLE_FRAME } else { FRAME }.saturating_sub(started.elapsed()));
        next_frame().await;
    }
}

/// Sizes the interface by the display's scale and the user's choice. egui's own keys would forget the former.
fn magnify(ctx: &Context, magnification: &mut f32) {
    let pressed = |key| ctx.input_mut(|input| input.consume_key(egui::Modifiers::COMMAND, key));
    let step = f32::from(pressed(egui::Key::Equals)) - f32::from(pressed(egui::Key::Minus));
    *magnification =
        if pressed(egui::Key::Num0) { 1.0 } else { (*magnification + step * 0.125).clamp(0.5, 3.0) };
    ctx.set_pixels_per_point(miniquad::window::dpi_scale() * *magnification);
}

/// X11 reports the modifiers as they were before each key event, which would leave a released one held.
fn correct_modifiers(ctx: &Context) {
    let either = |left, right| is_key_down(left) || is_key_down(right);
    ctx.input_mut(|input| {
        input.modifiers.shift = either(KeyCode::LeftShift, KeyCode::RightShift);
        input.modifiers.ctrl = either(KeyCode::LeftControl, KeyCode::RightControl);
        input.modifiers.command = input.modifiers.ctrl || input.modifiers.mac_cmd;
    });
}

/// The frame so far, bottom row first.
fn opaque_screen() -> Image {
    let mut image = get_screen_data();
    image.bytes.iter_mut().skip(3).step_by(4).for_each(|alpha| *alpha = u8::MAX);
    image
}

fn picture_of(screen: &Image) -> Picture {
    let rows = screen.get_image_data().chunks(screen.width().max(1)).rev();
    let pixels = rows.flatten().map(|&[red, green, blue, _]| [red, green, blue]).collect();
    Picture { width: screen.width(), height: screen.height(), pixels }
}

fn write_report(ctx: &Context, viewer: &Viewer, path: &Path) {
    let scale = ctx.pixels_per_point();
    let texts: Vec<_> = texts(ctx)
        .into_iter()
        .map(|(text, place)| serde_json::json!([text, place.center().x * scale, place.center().y * scale]))
        .collect();
    let pointer = ctx.input(|input| input.pointer.latest_pos()).map(|at| [at.x * scale, at.y * scale]);
    let down = ctx.input(|input| input.pointer.any_down());
    let released = u64::from(ctx.input(|input| input.pointer.any_released()));
    let releases = ctx.data_mut(|data| {
        let releases = data.get_temp_mut_or_default::<u64>(egui::Id::new(REPORT_VARIABLE));
        *releases += released;
        *releases
    });
    let arena = viewer.state.lens.view().map(|(camera, screen)| {
        let origin = camera.to_screen(egui::Pos2::ZERO, screen);
        [origin.x, origin.y, camera.zoom].map(|points| points * scale)
    });
    let report = serde_json::json!({"arena": arena, "frame": ctx.cumulative_pass_nr(), "pointer": pointer, "down": down, "releases": releases, "texts": texts});
    // The rename keeps a reader from seeing half a file. A reader notices a failure by the file's age.
    let partial = path.with_extension("partial");
    let _ = fs::write(&partial, report.to_string()).and_then(|()| fs::rename(&partial, path));
}

/// Whether any input arrived.
struct Stirred(bool);

impl EventHandler for Stirred {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_motion_event(&mut self, _: f32, _: f32) {
        self.0 = true;
    }

    fn mouse_wheel_event(&mut self, _: f32, _: f32) {
        self.0 = true;
    }

    fn mouse_button_down_event(&mut self, _: MouseButton, _: f32, _: f32) {
        self.0 = true;
    }

    fn mouse_button_up_event(&mut self, _: MouseButton, _: f32, _: f32) {
        self.0 = true;
    }

    fn key_down_event(&mut self, _: KeyCode, _: KeyMods, _: bool) {
        self.0 = true;
    }

    fn key_up_event(&mut self, _: KeyCode, _: KeyMods) {
        self.0 = true;
    }
}
