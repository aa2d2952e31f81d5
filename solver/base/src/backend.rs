//! The choice of vector instructions, made at run time.

/// The instructions to use. Every backend gives the same results.
#[derive(Clone, Copy, Debug)]
pub enum Backend {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

/// Proof that the processor has AVX2, BMI1, BMI2, LZCNT and POPCNT: only detection makes one.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

impl Backend {
    /// The fastest backend, unless `PIONKI_PORTABLE=1` asks for the portable one.
    pub fn detect() -> Self {
        static CHOSEN: std::sync::OnceLock<Backend> = std::sync::OnceLock::new();
        *CHOSEN.get_or_init(|| match std::env::var_os("PIONKI_PORTABLE") {
            Some(value) if value == "1" => Self::Portable,
            _ => Self::fastest(),
        })
    }

    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
        {
            return Self::Avx2(Avx2(()));
        }
        Self::Portable
    }

    /// Runs portable code compiled for this backend: the same source, with wider vectors and a
    /// one-instruction population count. That reaches only what is inlined into `work`, so mark
    /// the closure and its hot callees `#[inline(always)]`.
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        match self {
            Self::Portable => work(),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(avx2) => avx2.run(work),
        }
    }
}

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    /// As [`Backend::run`].
    #[inline(always)]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn widened<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves that the processor has these features.
        unsafe { widened(work) }
    }
}
