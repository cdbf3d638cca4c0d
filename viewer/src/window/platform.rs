//! Where miniquad reports input differently from one system to the next.

use std::path::PathBuf;

use macroquad::{input::get_dropped_files, miniquad::window::dropped_file_path};

/// egui-macroquad divides what miniquad reports of the wheel by this, and calls the result lines.
const UNITS_A_LINE: f32 = 90.0;
/// How far a notch of the wheel should scroll.
const POINTS_A_NOTCH: f32 = 40.0;

/// Points to one of those lines.
pub fn scroll_speed(system: &str) -> f32 {
    let points_a_unit = match system {
        "windows" => POINTS_A_NOTCH / 120.0,
        // It reports points: a trackpad's as they are, and ten to a wheel's line, which the system speeds up.
        "macos" => 1.0,
        _ => POINTS_A_NOTCH,
    };
    points_a_unit * UNITS_A_LINE
}

/// Notices files that are dropped on the window.
#[derive(Default)]
pub struct Drops {
    last: Option<PathBuf>,
}

impl Drops {
    /// The first of those dropped since the last frame.
    pub fn take(&mut self) -> Option<PathBuf> {
        self.notice(get_dropped_files().into_iter().find_map(|file| file.path), dropped_file_path(0))
    }

    /// On Windows miniquad lists a dropped file but announces none, so a change in its list counts too.
    fn notice(&mut self, announced: Option<PathBuf>, listed: Option<PathBuf>) -> Option<PathBuf> {
        let is_new = std::mem::replace(&mut self.last, listed.clone()) != listed;
        announced.or(listed.filter(|_| is_new))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_notch_scrolls_alike_on_windows_and_x11_and_a_trackpad_point_for_point() {
        let points = |system, reported: f32| (reported / UNITS_A_LINE * scroll_speed(system)).round();
        assert_eq!(
            [points("windows", 120.0), points("linux", 1.0), points("macos", 25.0)],
            [40.0, 40.0, 25.0]
        );
    }

    #[test]
    fn a_drop_is_noticed_once_whether_or_not_it_is_announced() {
        let (mut drops, [a, b]) = (Drops::default(), ["a", "b"].map(|name| Some(PathBuf::from(name))));
        let frames = [(&None, &None), (&None, &a), (&None, &a), (&b, &b), (&None, &b), (&b, &b)];
        let noticed = frames.map(|(announced, listed)| drops.notice(announced.clone(), listed.clone()));
        assert_eq!(noticed, [None, a, None, b.clone(), None, b]);
    }
}
