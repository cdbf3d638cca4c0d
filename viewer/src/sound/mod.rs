//! Synthesised sound. With no sound device there is silence, and nothing else.

mod alsa;
mod synth;

use std::{
    collections::{HashMap, VecDeque},
    panic::PanicHookInfo,
    sync::{
        atomic::{AtomicBool, Ordering},
        mpsc::{Receiver, Sender, channel},
    },
    thread,
};

use macroquad::audio::{Sound, load_sound_from_bytes, play_sound_once};

pub use self::synth::Cue;
use self::synth::{SAMPLE_RATE, to_pcm};

static HAS_NO_DEVICE: AtomicBool = AtomicBool::new(false);

/// Whether this is macroquad's mixer giving up, as it does without a device. It would then print a complaint about
/// every sound, so it is given no more.
pub fn notice_no_device(panic: &PanicHookInfo) -> bool {
    let is_the_mixer = panic.location().is_some_and(|place| place.file().contains("quad-snd"));
    HAS_NO_DEVICE.fetch_or(is_the_mixer, Ordering::Relaxed);
    is_the_mixer
}

pub enum Speaker {
    /// Our own mixer thread: on Linux, macroquad's would link every command to ALSA.
    Alsa(Sender<Cue>),
    Macroquad(HashMap<Cue, Option<Sound>>),
}

impl Speaker {
    pub fn open() -> Self {
        if !cfg!(target_os = "linux") {
            return Self::Macroquad(HashMap::new());
        }
        let (sender, cues) = channel();
        thread::spawn(move || {
            if let Some(mut device) = alsa::Device::open() {
                mix(&cues, |samples| device.write(samples));
            }
        });
        Self::Alsa(sender)
    }

    pub async fn play(&mut self, cues: Vec<Cue>) {
        for cue in cues {
            match self {
                // Nobody listens when there is no device.
                Self::Alsa(mixer) => drop(mixer.send(cue)),
                Self::Macroquad(_) if HAS_NO_DEVICE.load(Ordering::Relaxed) => {}
                Self::Macroquad(sounds) => {
                    if let std::collections::hash_map::Entry::Vacant(slot) = sounds.entry(cue) {
                        slot.insert(load_sound_from_bytes(&wav(cue)).await.ok());
                    }
                    sounds[&cue].iter().for_each(play_sound_once);
                }
            }
        }
    }
}

/// Adds up the sounds as they come and hands them on in small blocks. Sleeps while there is nothing to play.
fn mix(cues: &Receiver<Cue>, mut write: impl FnMut(&[i16]) -> bool) {
    let mut sounds = HashMap::new();
    let mut ahead = VecDeque::<f32>::new();
    loop {
        let awaited = if ahead.is_empty() { Some(cues.recv()) } else { None };
        let Ok(awaited) = awaited.transpose() else { return };
        for cue in awaited.into_iter().chain(cues.try_iter()) {
            let sound: &Vec<f32> = sounds.entry(cue).or_insert_with(|| cue.samples());
            ahead.resize(ahead.len().max(sound.len()), 0.0);
            ahead.iter_mut().zip(sound).for_each(|(sum, sample)| *sum += sample);
        }
        let block: Vec<i16> = ahead.drain(..ahead.len().min(512)).map(to_pcm).collect();
        if !write(&block) {
            return;
        }
    }
}

fn wav(cue: Cue) -> Vec<u8> {
    let data: Vec<u8> = cue.samples().into_iter().flat_map(|sample| to_pcm(sample).to_le_bytes()).collect();
    let length = data.len() as u32;
    let format = [16, 0x0001_0001, SAMPLE_RATE, SAMPLE_RATE * 2, 0x0010_0002].map(u32::to_le_bytes);
    [
        b"RIFF",
        &(36 + length).to_le_bytes()[..],
        b"WAVEfmt ",
        format.as_flattened(),
        b"data",
        &length.to_le_bytes(),
        &data,
    ]
    .concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sounds_that_start_together_are_summed() {
        let (sender, cues) = channel();
        [Cue::Crit, Cue::Parry].into_iter().for_each(|cue| sender.send(cue).unwrap());
        drop(sender);
        let mut played = Vec::new();
        mix(&cues, |block| {
            played.extend_from_slice(block);
            true
        });
        let sum = Cue::Crit
            .samples()
            .into_iter()
            .zip(Cue::Parry.samples())
            .map(|(crit, parry)| to_pcm(crit + parry));
        assert_eq!(played, sum.collect::<Vec<_>>());
    }
}
