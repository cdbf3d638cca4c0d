//! Playback through ALSA, loaded at run time, so that building needs no headers and a machine without the
//! library runs in silence. Calling into it needs `unsafe`.
#![allow(unsafe_code)]

use std::{
    ffi::{c_char, c_int, c_long, c_uint, c_ulong, c_void},
    ptr,
};

use libloading::Library;

use super::synth::SAMPLE_RATE;

type Pcm = *mut c_void;

const STREAM_PLAYBACK: c_int = 0;
const FORMAT_S16: c_int = if cfg!(target_endian = "little") { 2 } else { 3 };
const ACCESS_INTERLEAVED: c_int = 3;
const LATENCY_MICROSECONDS: c_uint = 50_000;

/// The default output, set up for one channel of 16 bits.
pub struct Device {
    pcm: Pcm,
    write: unsafe extern "C" fn(Pcm, *const i16, c_ulong) -> c_long,
    recover: unsafe extern "C" fn(Pcm, c_int, c_int) -> c_int,
    close: unsafe extern "C" fn(Pcm) -> c_int,
}

/// Takes the place of the handler with which ALSA would print a page about each missing card. It reads no
/// argument, and under the C convention the caller clears them away.
extern "C" fn say_nothing() {}

impl Device {
    pub fn open() -> Option<Self> {
        // SAFETY: each signature is that of alsa/pcm.h or alsa/error.h. The library is never unloaded, so the
        // functions stay valid, and `pcm` is used only after `snd_pcm_open` has filled it.
        unsafe {
            let alsa = Box::leak(Box::new(Library::new("libasound.so.2").ok()?));
            let set_handler: unsafe extern "C" fn(extern "C" fn()) -> c_int =
                *alsa.get(b"snd_lib_error_set_handler").ok()?;
            let open: unsafe extern "C" fn(*mut Pcm, *const c_char, c_int, c_int) -> c_int =
                *alsa.get(b"snd_pcm_open").ok()?;
            let set_params: unsafe extern "C" fn(Pcm, c_int, c_int, c_uint, c_uint, c_int, c_uint) -> c_int =
                *alsa.get(b"snd_pcm_set_params").ok()?;
            let write = *alsa.get(b"snd_pcm_writei").ok()?;
            let recover = *alsa.get(b"snd_pcm_recover").ok()?;
            let close = *alsa.get(b"snd_pcm_close").ok()?;
            set_handler(say_nothing);
            let mut pcm = ptr::null_mut();
            if open(&mut pcm, c"default".as_ptr(), STREAM_PLAYBACK, 0) < 0 {
                return None;
            }
            let device = Self { pcm, write, recover, close };
            (set_params(pcm, FORMAT_S16, ACCESS_INTERLEAVED, 1, SAMPLE_RATE, 1, LATENCY_MICROSECONDS) >= 0)
                .then_some(device)
        }
    }

    /// Waits until the device has taken the samples. False if it is gone.
    pub fn write(&mut self, samples: &[i16]) -> bool {
        // SAFETY: `pcm` is open, and with one channel a frame is one `i16`.
        unsafe {
            let write = || (self.write)(self.pcm, samples.as_ptr(), samples.len() as c_ulong);
            let status = write();
            // After every silence the device reports that it ran dry, and has to be started again.
            status >= 0 || ((self.recover)(self.pcm, status as c_int, 1) >= 0 && write() >= 0)
        }
    }
}

impl Drop for Device {
    fn drop(&mut self) {
        // SAFETY: `pcm` is open, and is not used again.
        unsafe { (self.close)(self.pcm) };
    }
}
