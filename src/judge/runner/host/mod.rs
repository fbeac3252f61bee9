//! All that depends on the operating system. Each `system` gives the same few items.

mod last_words;
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
mod no_fork;
#[cfg_attr(any(target_os = "linux", target_os = "macos"), path = "unix/mod.rs")]
#[cfg_attr(windows, path = "windows/mod.rs")]
#[cfg_attr(not(any(target_os = "linux", target_os = "macos", windows)), path = "unsupported.rs")]
mod system;
mod watch;

pub use last_words::on_interrupt;
pub use system::{ForkServer, copy_file, enable_escapes, locate, most_stack, prepare, run};
pub use system::{
    GCC_LINK_OPTIONS, LOCALE, RUSTC_LINK_OPTIONS, STARTS_SLOWLY, TERMINAL_LINE_BYTES,
};
pub use watch::Sinks;
