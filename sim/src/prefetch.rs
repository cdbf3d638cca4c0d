//! Asking the processor for memory before it is needed. It changes nothing but speed.

/// With fewer units than this, a battle fits in the processor's caches as it is.
pub const WORTH_IT_FROM: usize = 1000;

const CACHE_LINE: usize = 64;

/// Starts to bring the whole of a value into the cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    let start = std::ptr::from_ref(value).cast::<u8>();
    (0..size_of::<T>()).step_by(CACHE_LINE).for_each(|offset| prefetch_line(start.wrapping_add(offset)));
    if size_of::<T>() > align_of::<T>() {
        prefetch_line(start.wrapping_add(size_of::<T>() - 1));
    }
}

#[cfg(target_arch = "x86_64")]
#[inline(always)]
#[allow(unsafe_code)]
fn prefetch_line(address: *const u8) {
    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
    // SAFETY: every x86-64 has SSE, and the instruction is a hint that reads nothing and cannot fault.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(address.cast()) }
}

#[cfg(not(target_arch = "x86_64"))]
#[inline(always)]
fn prefetch_line(_: *const u8) {}
