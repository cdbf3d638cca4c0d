//! The sounds, made from sines and noise.

use std::f32::consts::TAU;

use crate::noise::Noise;

pub const SAMPLE_RATE: u32 = 44_100;

/// One sound to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Cue {
    /// A slash, a thud or a whoosh, by the attacker's form.
    Hit {
        form: u8,
    },
    Crit,
    /// The larger the body, the lower the pitch.
    Kill {
        radius_decimetres: u8,
    },
    Parry,
}

impl Cue {
    pub fn samples(self) -> Vec<f32> {
        let mut wave = Wave(vec![0.0; SAMPLE_RATE as usize / 2]);
        match self {
            Self::Hit { form } => match form % 3 {
                0 => wave.hiss(0.45, 0.7, 0.002, 0.035).tone(0.3, 420.0, 160.0, 0.03),
                1 => wave.hiss(0.4, 0.08, 0.001, 0.03).tone(0.7, 130.0, 50.0, 0.07),
                _ => wave.hiss(0.7, 0.12, 0.06, 0.08).tone(0.08, 620.0, 900.0, 0.1),
            },
            Self::Crit => wave
                .tone(0.25, 2640.0, 2640.0, 0.07)
                .tone(0.15, 3950.0, 3950.0, 0.05)
                .tone(0.55, 95.0, 55.0, 0.1),
            Self::Kill { radius_decimetres } => {
                let pitch = (5.0 / f32::from(radius_decimetres.max(1))).sqrt();
                for (partial, decay) in [(1180.0, 0.09), (1730.0, 0.07), (2390.0, 0.05), (3170.0, 0.04)] {
                    wave.tone(0.11, partial * pitch, partial * pitch * 0.8, decay);
                }
                wave.hiss(0.4, (0.5 * pitch).min(1.0), 0.001, 0.08)
            }
            Self::Parry => wave
                .tone(0.28, 1570.0, 1570.0, 0.11)
                .tone(0.18, 2210.0, 2210.0, 0.09)
                .tone(0.5, 170.0, 40.0, 0.06),
        };
        wave.0
    }
}

struct Wave(Vec<f32>);

impl Wave {
    /// Adds a sine that glides between two pitches as it dies away.
    fn tone(&mut self, gain: f32, from_hertz: f32, to_hertz: f32, decay: f32) -> &mut Self {
        let mut phase = 0.0;
        self.add(gain, 0.001, decay, |seconds| {
            phase +=
                TAU * (to_hertz + (from_hertz - to_hertz) * (-seconds / decay).exp()) / SAMPLE_RATE as f32;
            f32::sin(phase)
        })
    }

    /// Adds noise, which is duller the lower its `brightness`, from 0 to 1.
    fn hiss(&mut self, gain: f32, brightness: f32, attack: f32, decay: f32) -> &mut Self {
        let (mut noise, mut level) = (Noise::new(1), 0.0);
        self.add(gain, attack, decay, |_| {
            level += brightness * (noise.between(-1.0, 1.0) - level);
            level
        })
    }

    fn add(&mut self, gain: f32, attack: f32, decay: f32, mut source: impl FnMut(f32) -> f32) -> &mut Self {
        for (index, sample) in self.0.iter_mut().enumerate() {
            let seconds = index as f32 / SAMPLE_RATE as f32;
            let envelope = (seconds / attack).min(((attack - seconds) / decay).exp());
            *sample += gain * envelope * source(seconds);
        }
        self
    }
}

/// A sum of sounds as 16 bits. It bends towards full scale, so that many at once don't crackle.
pub fn to_pcm(sample: f32) -> i16 {
    ((0.6 * sample).tanh() * f32::from(i16::MAX)) as i16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_sound_is_audible_differs_from_the_others_and_dies_away() {
        let hits = [0, 1, 2].map(|form| Cue::Hit { form });
        let cues = hits.into_iter().chain([Cue::Crit, Cue::Parry, Cue::Kill { radius_decimetres: 5 }]);
        let sounds: Vec<_> = cues.map(Cue::samples).collect();
        let peak = |samples: &[f32]| samples.iter().fold(0.0, |peak, sample| sample.abs().max(peak));
        for (index, sound) in sounds.iter().enumerate() {
            assert!((0.1..1.2).contains(&peak(sound)), "sound {index} peaks at {}", peak(sound));
            assert!(peak(&sound[sound.len() - 100..]) < 0.01);
            assert!(!sounds[..index].contains(sound));
        }
    }

    #[test]
    fn a_larger_body_shatters_lower() {
        let crossings = |radius_decimetres| {
            let samples = Cue::Kill { radius_decimetres }.samples();
            samples.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count()
        };
        assert!(crossings(15) < crossings(3));
    }
}
