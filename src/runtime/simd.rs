//! Which instruction set runs the kernels, chosen once at run time.

use std::error::Error;
use std::sync::LazyLock;
use std::{env, fmt};

#[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
use fearless_simd::Level;

const NAMES: [&str; 4] = ["avx512", "avx2", "neon", "portable"];

/// An instruction set that this CPU has. Only [`Backend::available`] makes one.
#[derive(Clone, Copy, Debug)]
pub struct Backend(pub(crate) Instructions);

#[derive(Clone, Copy, Debug)]
pub(crate) enum Instructions {
    /// That of Ice Lake and Zen 4: Skylake is faster without its own. Kernels on 256-bit vectors
    /// are the AVX2 source, compiled with three-input logic and 32 registers.
    #[cfg(target_arch = "x86_64")]
    Avx512(fearless_simd::Avx2, fearless_simd::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(fearless_simd::Avx2),
    /// Every such CPU has it, so this runs the same code as `Portable`.
    #[cfg(target_arch = "aarch64")]
    Neon,
    Portable,
}

impl Backend {
    /// Every backend that this CPU can run, fastest first.
    pub fn available() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        let (avx2, avx512) = (Level::new().as_avx2(), Level::new().as_avx512());
        let found = [
            #[cfg(target_arch = "x86_64")]
            avx2.zip(avx512).map(|(avx2, avx512)| Instructions::Avx512(avx2, avx512)),
            #[cfg(target_arch = "x86_64")]
            avx2.map(Instructions::Avx2),
            #[cfg(target_arch = "aarch64")]
            Some(Instructions::Neon),
            Some(Instructions::Portable),
        ];
        found.into_iter().flatten().map(Self).collect()
    }

    /// The backend in use: the one `BITDOKU_BACKEND` selects, or else the fastest.
    pub fn current() -> Self {
        static CURRENT: LazyLock<Backend> =
            LazyLock::new(|| SELECTED.clone().unwrap_or_else(|_| Backend::available()[0]));
        *CURRENT
    }

    /// The fastest backend that this CPU has, from `name` down.
    fn at_most(name: &str) -> Result<Self, UnknownBackend> {
        let lower = NAMES.iter().skip_while(|known| !known.eq_ignore_ascii_case(name));
        Self::available()
            .into_iter()
            .find(|backend| lower.clone().any(|&name| name == backend.name()))
            .ok_or_else(|| UnknownBackend(name.to_owned()))
    }

    /// The name that `BITDOKU_BACKEND` takes.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(..) => "avx512",
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Instructions::Neon => "neon",
            Instructions::Portable => "portable",
        }
    }
}

static SELECTED: LazyLock<Result<Backend, UnknownBackend>> = LazyLock::new(|| {
    let name = env::var_os("BITDOKU_BACKEND").filter(|name| !name.is_empty());
    Backend::at_most(&name.unwrap_or(NAMES[0].into()).to_string_lossy())
});

/// The name of the backend in use, or the fault in `BITDOKU_BACKEND`.
pub fn backend() -> Result<&'static str, UnknownBackend> {
    SELECTED.clone().map(Backend::name)
}

/// `BITDOKU_BACKEND` holds something other than a backend's name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownBackend(String);

impl fmt::Display for UnknownBackend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "BITDOKU_BACKEND is {:?}; it must be one of {}", self.0, NAMES.join(", "))
    }
}

impl Error for UnknownBackend {}

/// Asks for a value's cache lines ahead of its use.
#[inline(always)]
pub(crate) fn prefetch<T>(_value: &T) {
    #[cfg(target_arch = "x86_64")]
    for offset in (0..size_of::<T>()).step_by(64) {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every x86-64 CPU has the instruction, and it reads nothing that a program sees.
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(
                std::ptr::from_ref(_value).cast::<i8>().wrapping_add(offset),
            )
        };
    }
}

/// The portable backend's token: SSE2, which is part of x86-64.
#[cfg(target_arch = "x86_64")]
#[inline(always)]
pub(crate) fn baseline() -> fearless_simd::Sse2 {
    Level::baseline().as_sse2().expect("every x86-64 CPU has SSE2")
}

/// The portable backend's token: NEON, which is part of 64-bit Arm.
#[cfg(target_arch = "aarch64")]
#[inline(always)]
pub(crate) fn baseline() -> fearless_simd::Neon {
    Level::baseline().as_neon().expect("every 64-bit Arm CPU has NEON")
}

/// The portable backend's token: plain integers, which take minutes to compile.
#[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
#[inline(always)]
pub(crate) fn baseline() -> fearless_simd::Fallback {
    fearless_simd::Fallback::new()
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512vl,avx512bw")]
#[target_feature(enable = "avx2,bmi1,bmi2,cmpxchg16b,f16c,fma,fxsr,lzcnt,movbe,popcnt,xsave")]
pub(crate) fn with_avx512<R>(kernel: impl FnOnce() -> R) -> R {
    kernel()
}

/// Rust takes `#[inline(always)]` on a closure only where it is an argument.
#[cfg(target_arch = "x86_64")]
pub(crate) fn inlined<R, F: FnOnce() -> R>(kernel: F) -> F {
    kernel
}

/// Evaluates an expression compiled for a backend's instructions, with `fearless_simd`'s token.
///
/// Only code inlined into the expression gets those instructions, hence every `#[inline(always)]`
/// in the kernels.
macro_rules! with_simd {
    ($backend:expr, |$simd:pat_param| $body:expr) => {{
        #[cfg(target_arch = "x86_64")]
        use $crate::runtime::simd::Instructions;
        match $backend.0 {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(token, _) => {
                let $simd = token;
                let run = $crate::runtime::simd::inlined(
                    #[inline(always)]
                    || $body,
                );
                // SAFETY: the variant's two tokens prove that the CPU has all of the features.
                unsafe { $crate::runtime::simd::with_avx512(run) }
            }
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2(token) => {
                let $simd = token;
                fearless_simd::Simd::vectorize(
                    token,
                    #[inline(always)]
                    || $body,
                )
            }
            _ => {
                let $simd = $crate::runtime::simd::baseline();
                $body
            }
        }
    }};
}

/// Evaluates an expression with the token of a backend's widest vectors. Only what the expression
/// passes to its `vectorize` is compiled for those instructions.
macro_rules! with_widest {
    ($backend:expr, |$simd:ident| $body:expr) => {{
        #[cfg(target_arch = "x86_64")]
        use $crate::runtime::simd::Instructions;
        match $backend.0 {
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx512(_, $simd) => $body,
            #[cfg(target_arch = "x86_64")]
            Instructions::Avx2($simd) => $body,
            _ => {
                let $simd = $crate::runtime::simd::baseline();
                $body
            }
        }
    }};
}

pub(crate) use {with_simd, with_widest};

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_selects_that_backend_or_a_lower_one() {
        let name_for = |name| Backend::at_most(name).map(Backend::name);
        for backend in Backend::available() {
            assert_eq!(name_for(backend.name()), Ok(backend.name()));
        }
        assert_eq!(name_for("AVX512"), Ok(Backend::available()[0].name()));
        assert_eq!(name_for("sse9"), Err(UnknownBackend("sse9".into())));
    }
}
